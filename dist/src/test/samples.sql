-- The tables that the docs and the help name. PostgreSQL and MariaDB both get them, in the databases
-- shop and dw.
CREATE TABLE orders (id INTEGER PRIMARY KEY, amount DECIMAL(8,2), created_at TIMESTAMP NULL, dt VARCHAR(8));
INSERT INTO orders VALUES
  (1, 10.50, '2019-04-13 09:00:00', '20190413'), (2, 7.25, '2019-04-13 10:30:00', '20190413'),
  (3, 3.00, '2019-04-14 08:15:00', '20190414');
CREATE TABLE orders_v2 AS SELECT * FROM orders;
CREATE TABLE events AS SELECT * FROM orders;
CREATE TABLE restored (id INTEGER PRIMARY KEY, amount DECIMAL(8,2), created_at TIMESTAMP NULL, dt VARCHAR(8));
CREATE TABLE prices (id INTEGER PRIMARY KEY, amount DECIMAL(8,2));
CREATE TABLE stock (id INTEGER PRIMARY KEY, sku INTEGER, item TEXT, warehouse TEXT, stock INTEGER, price DECIMAL(6,2));
INSERT INTO stock VALUES
  (1, 1001, 'Green tea', '杭州', 120, 4.50), (2, 1002, 'Espresso beans', 'Trieste', 40, 12.90),
  (3, 1003, 'Cocoa, dark', 'Kumasi', 75, 6.20), (4, 1004, 'Rooibos', 'Clanwilliam', 18, 3.80),
  (5, 1005, 'Yerba mate', 'Posadas', 64, 5.10);
