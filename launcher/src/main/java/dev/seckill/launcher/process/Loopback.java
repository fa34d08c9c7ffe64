package dev.seckill.launcher.process;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.Socket;

/** Helpers for 127.0.0.1, the only address that a local stack listens on. */
public final class Loopback {

    public static final String HOST = "127.0.0.1";

    private static final int PROBE_TIMEOUT_MILLIS = 2_000;

    private Loopback() {}

    public static String address(int port) {
        return HOST + ":" + port;
    }

    public static String httpUrl(int port) {
        return "http://" + address(port);
    }

    public static boolean isFree(int port) {
        try (ServerSocket socket = new ServerSocket()) {
            socket.bind(socketAddress(port));
            return true;
        } catch (IOException taken) {
            return false;
        }
    }

    public static Socket connect(int port) throws IOException {
        Socket socket = new Socket(Proxy.NO_PROXY);
        socket.setSoTimeout(PROBE_TIMEOUT_MILLIS);
        socket.connect(socketAddress(port), PROBE_TIMEOUT_MILLIS);
        return socket;
    }

    @SuppressWarnings("AddressSelection") // The host is a literal address.
    private static InetSocketAddress socketAddress(int port) {
        return new InetSocketAddress(HOST, port);
    }
}
