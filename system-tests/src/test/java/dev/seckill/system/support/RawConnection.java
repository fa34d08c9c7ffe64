package dev.seckill.system.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.loadtest.client.Request;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** One connection to a gateway, for tests that decide which bytes go over it and when. */
public final class RawConnection implements AutoCloseable {
    private static final int REPLY_TIMEOUT_MILLIS = 30_000;

    private final Socket socket;
    private final InputStream in;

    public RawConnection(LocalStack stack, String gateway) {
        try {
            socket = new Socket(InetAddress.getLoopbackAddress(), stack.port(gateway));
            socket.setTcpNoDelay(true);
            socket.setSoTimeout(REPLY_TIMEOUT_MILLIS);
            in = new BufferedInputStream(socket.getInputStream());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The request line and the headers, with the empty line that ends them. */
    public static String headOf(Request request) {
        var head = new StringBuilder(request.method() + " " + request.path() + " HTTP/1.1\r\nHost: shop\r\n");
        request.headers().forEach(header -> head.append(header.getKey() + ": " + header.getValue() + "\r\n"));
        if (request.body() != null) {
            head.append("Content-Type: application/json\r\n")
                    .append("Content-Length: " + request.body().getBytes(UTF_8).length + "\r\n");
        }
        return head + "\r\n";
    }

    public void send(Request request) {
        send(headOf(request) + requireNonNullElse(request.body(), ""));
    }

    public void send(String text) {
        try {
            socket.getOutputStream().write(text.getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Reply exchange(Request request) {
        send(request);
        return read();
    }

    public Reply read() {
        try {
            int status = Integer.parseInt(readLine(), 9, 12, 10);
            List<Map.Entry<String, String>> headers = new ArrayList<>();
            for (String line = readLine(); !line.isEmpty(); line = readLine()) {
                String[] header = line.split(":", 2);
                headers.add(Map.entry(header[0], header[1].strip()));
            }
            var head = new Reply(status, headers, "");
            return status == 204 || status == 304
                    ? head
                    : new Reply(status, headers, new String(readBody(head), UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Whether the gateway starts a reply or closes the connection within this time. It consumes nothing. */
    public boolean respondsWithin(Duration time) {
        try {
            socket.setSoTimeout((int) time.toMillis());
            try {
                in.mark(1);
                if (in.read() >= 0) {
                    in.reset();
                }
                return true;
            } finally {
                socket.setSoTimeout(REPLY_TIMEOUT_MILLIS);
            }
        } catch (SocketTimeoutException silent) {
            return false;
        } catch (IOException reset) {
            return true;
        }
    }

    /** Whether the gateway closes the connection within this time. A last reply, such as a 408, is skipped. */
    public boolean closesWithin(Duration time) {
        try {
            while (respondsWithin(time)) {
                if (in.read() < 0) {
                    return true;
                }
            }
            return false;
        } catch (IOException reset) {
            return true;
        }
    }

    @Override
    public void close() {
        try {
            socket.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private byte[] readBody(Reply head) throws IOException {
        if (head.header("Transfer-Encoding").isEmpty()) {
            return readFully(Integer.parseInt(head.header("Content-Length").orElseThrow()));
        }
        var body = new ByteArrayOutputStream();
        int size;
        do {
            size = Integer.parseInt(readLine(), 16);
            body.writeBytes(readFully(size));
            readLine();
        } while (size > 0);
        return body.toByteArray();
    }

    private byte[] readFully(int length) throws IOException {
        var bytes = new byte[length];
        if (in.readNBytes(bytes, 0, length) < length) {
            throw new EOFException("The gateway closed the connection in the middle of a body");
        }
        return bytes;
    }

    private String readLine() throws IOException {
        var line = new StringBuilder();
        for (int next = in.read(); next != '\n'; next = in.read()) {
            if (next < 0) {
                throw new EOFException("The gateway closed the connection");
            }
            line.append((char) next);
        }
        return line.toString().strip();
    }
}
