// The differing rows: search, filters, and a table for each kind. PageJson describes the data.

const KINDS = ['changed', 'removed', 'added'];
const FIRST_ROWS = 12;
const FURTHER_ROWS = 100;
const EMPTY = ['remark', 'empty'];

const isPair = cell => cell !== null && cell.l !== undefined;
const isChanged = cell => isPair(cell) && !cell.equal;

class RowsView {
  constructor(comparison, card) {
    const data = dataOf(card);
    this.card = card;
    this.columns = data.columns;
    this.rows = data.rows.map(([kind, ...cells]) => ({ kind, cells }));
    // A snapshot lacks columns that were compared all the same.
    this.hashed = this.columns.find(column => column.lackedBy && !column.note);
    this.kind = '';
    this.search = card.querySelector('[type=search]');
    this.column = card.querySelector('select');
    this.unfolded = card.querySelector('[type=checkbox]');

    this.columns.forEach((column, at) => {
      if (this.rows.some(row => isChanged(row.cells[at]))) this.column.add(new Option(column.name, at));
    });
    this.column.hidden = this.unfolded.parentNode.hidden = this.column.length === 1;
    this.search.addEventListener('input', () => this.draw());
    this.unfolded.addEventListener('change', () => this.draw());
    this.column.addEventListener('change', () => this.filter('', this.column.value));
    for (const choice of card.querySelectorAll('[data-kind]')) {
      choice.addEventListener('click', () => this.filter(choice.dataset.kind, ''));
    }
    for (const link of comparison.querySelectorAll('.columns .link')) {
      const option = [...this.column.options].slice(1).find(each => each.textContent === link.textContent);
      link.disabled = !option;
      link.addEventListener('click', () => {
        this.search.value = '';
        this.filter('', option.value);
        card.scrollIntoView();
      });
    }
    this.draw();
  }

  filter(kind, column) {
    this.kind = column ? 'changed' : kind;
    this.column.value = column;
    this.draw();
  }

  draw() {
    press(this.card, 'kind', this.kind);
    this.sought = this.search.value.toLowerCase();
    this.only = this.column.value ? Number(this.column.value) : null;
    const groups = KINDS.filter(kind => !this.kind || kind === this.kind)
      .map(kind => [kind, this.rows.filter(row => row.kind === kind && this.matches(row))])
      .filter(([, rows]) => rows.length > 0)
      .map(([kind, rows], _, all) => this.group(kind, rows, all.length > 1 ? FIRST_ROWS : FURTHER_ROWS));
    const none = element('p', '', 'None of the rows in this report matches.');
    this.card.querySelector('.found').replaceChildren(...(groups.length ? groups : [none]));
    if (this.card.getBoundingClientRect().top < 0) this.card.scrollIntoView();
  }

  matches(row) {
    if (this.only !== null && !isChanged(row.cells[this.only])) return false;
    if (!this.sought) return true;
    row.text ??= row.cells.map(searchable).join('\n');
    return row.text.includes(this.sought);
  }

  group(kind, rows, first) {
    const total = Number(this.card.querySelector(`[data-kind=${kind}]`).dataset.total);
    const count = rows.length === total ? counted(total) : `${counted(rows.length)} of ${counted(total)}`;
    const title = element('h3', 'kind', kind[0].toUpperCase() + kind.slice(1), element('small', '', count));
    const table = kind === 'changed' && !this.hashed ? this.cellsTable() : this.wholeTable(kind);
    let drawn = 0;
    const drawMore = most => {
      for (const row of rows.slice(drawn, drawn + most)) table.add(row);
      drawn = Math.min(rows.length, drawn + most);
      more.hidden = drawn === rows.length;
      more.textContent = `Show ${Math.min(FURTHER_ROWS, rows.length - drawn)} more`;
    };
    const more = button('link more', '', () => drawMore(FURTHER_ROWS));
    drawMore(first);
    return element('div', kind, title, element('div', 'scroll', table.node), more);
  }

  /** Rows with every column that their side has. Against a snapshot, a changed row's is the other side. */
  wholeTable(kind) {
    const side = kind === 'added' || (kind === 'changed' && this.hashed.lackedBy === 'left') ? 'right' : 'left';
    const shown = [...this.columns.keys()].filter(at => ![side, 'both'].includes(this.columns[at].lackedBy));
    const head = element('tr', '', ...shown.map(at => element('th', '', ...titleOf(this.columns[at]))));
    const body = element('tbody');
    const own = cell => (isPair(cell) ? cell[side[0]] : cell);
    const cell = (row, at) => element('td', this.columns[at].key ? 'key' : '', drawCell(own(row.cells[at])));
    return {
      node: element('table', 'whole', element('thead', '', head), body),
      add: row => body.append(element('tr', '', ...shown.map(at => cell(row, at)))),
    };
  }

  /** Changed rows, with a line for each changed cell. */
  cellsTable() {
    const key = this.columns.filter(column => column.key).map(column => column.name).join(', ');
    const head = element('tr', '', ...[key, 'Column', 'Left', 'Right'].map(title => element('th', '', title)));
    const node = element('table', 'cells', element('thead', '', head));
    return { node, add: row => node.append(this.changedRow(row, this.unfolded.checked)) };
  }

  changedRow(row, open) {
    const values = [...this.columns.keys()].filter(at => !this.columns[at].key);
    const inFocus = values.filter(at =>
      (this.only === null ? isChanged(row.cells[at]) : at === this.only)
      || (this.sought && searchable(row.cells[at]).includes(this.sought)));
    const lines = (open ? values : inFocus).map(at => this.cellLine(this.columns[at], row.cells[at]));
    const body = element('tbody', '', ...lines);
    const key = element('td', 'key');
    key.rowSpan = lines.length;
    row.cells.filter((_, at) => this.columns[at].key).forEach((cell, at) =>
      key.append(at ? ', ' : '', drawCell(isPair(cell) ? cell.l : cell)));
    if (inFocus.length < values.length) {
      const label = open ? '▾ fold' : `▸ ${counted(values.length - inFocus.length, 'other column')}`;
      const toggle = button('link', label, () => {
        const toggled = this.changedRow(row, !open);
        body.replaceWith(toggled);
        toggled.querySelector('[aria-expanded]').focus({ preventScroll: true });
      });
      toggle.setAttribute('aria-expanded', open);
      key.append(' ', toggle);
    }
    lines[0].prepend(key);
    return body;
  }

  cellLine(column, cell) {
    const changed = isChanged(cell);
    const side = (name, value, mark) =>
      element('td', changed ? mark : 'kept', column.lackedBy === name ? '' : drawCell(changed && value === '' ? EMPTY : value));
    return element('tr', '',
      element('td', changed ? 'name' : 'name kept', ...titleOf(column)),
      side('left', isPair(cell) ? cell.l : cell, 'old'),
      side('right', isPair(cell) ? cell.r : cell, 'new'));
  }
}

function searchable(cell) {
  return (isPair(cell) ? `${textOf(cell.l)}\n${textOf(cell.r)}` : textOf(cell)).toLowerCase();
}

function titleOf(column) {
  return column.note ? [column.name, ' ', element('small', '', column.note)] : [column.name];
}
