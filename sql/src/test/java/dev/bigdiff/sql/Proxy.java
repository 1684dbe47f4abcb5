package dev.bigdiff.sql;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** Stands between bigdiff and a test server on loopback, to count, slow down, cut or garble what the server sends. */
final class Proxy implements Closeable {
  private final ServerSocket listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
  private final Server server;
  private final AtomicLong received = new AtomicLong();
  private volatile long nanosAByte;
  private volatile long cutAfter = Long.MAX_VALUE;
  private volatile Consumer<byte[]> garbler = bytes -> {};

  Proxy(Server server) throws IOException {
    this.server = server;
    int port = server.port();
    Thread acceptor = new Thread(() -> {
      try {
        while (true) {
          Socket near = listener.accept();
          Socket far = new Socket(InetAddress.getLoopbackAddress(), port);
          new Thread(() -> pass(near, far, false)).start();
          new Thread(() -> pass(far, near, true)).start();
        }
      } catch (IOException e) {
        // The test is over.
      }
    });
    acceptor.start();
  }

  Proxy atBytesPerSecond(long rate) {
    nanosAByte = 1_000_000_000 / rate;
    return this;
  }

  Proxy cuttingAfter(long bytes) {
    cutAfter = bytes;
    return this;
  }

  /** Replaces the byte that lies so far from the start of some text. */
  Proxy garbling(String mark, int distance, byte value) {
    garbler = bytes -> {
      int at = new String(bytes, ISO_8859_1).indexOf(mark);
      if (at >= 0) {
        bytes[at + distance] = value;
      }
    };
    return this;
  }

  /** A table from {@link Server#table}, as reached through this proxy. */
  String to(String table) {
    return server.location(listener.getLocalPort()) + "#" + Server.nameIn(table);
  }

  long receivedBytes() {
    return received.get();
  }

  private void pass(Socket from, Socket to, boolean fromServer) {
    byte[] buffer = new byte[16_384];
    try (from;
        to) {
      to.setTcpNoDelay(true);
      for (int count; (count = from.getInputStream().read(buffer)) > 0; ) {
        byte[] bytes = Arrays.copyOf(buffer, count);
        long allowed = count;
        if (fromServer) {
          allowed = cutAfter - received.getAndAdd(count);
          garbler.accept(bytes);
        }
        LockSupport.parkNanos(count * nanosAByte);
        to.getOutputStream().write(bytes, 0, (int) Math.max(0, Math.min(count, allowed)));
        if (allowed < count) {
          return;
        }
      }
    } catch (IOException e) {
      // The other direction has closed both sockets.
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }
}
