package dev.seckill.launcher.redis;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.seckill.launcher.process.Loopback;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;

/** A minimal Redis client for setting up and checking nodes. It sends inline commands and reads text replies. */
record RedisClient(int port) {

    String call(String command) throws IOException {
        try (Socket socket = Loopback.connect(port)) {
            socket.getOutputStream().write((command + "\r\n").getBytes(ISO_8859_1));
            BufferedReader reply = new BufferedReader(new InputStreamReader(socket.getInputStream(), ISO_8859_1));
            String header = reply.readLine();
            if (header == null) {
                throw new EOFException("Redis hung up on " + command);
            }
            String rest = header.substring(1);
            return switch (header.charAt(0)) {
                case '-' -> throw new IOException(rest);
                case '$' -> readBulk(reply, Integer.parseInt(rest));
                default -> rest;
            };
        }
    }

    private static String readBulk(BufferedReader reply, int length) throws IOException {
        StringBuilder text = new StringBuilder();
        while (text.length() < length) {
            int next = reply.read();
            if (next < 0) {
                throw new EOFException("Redis hung up in mid-reply");
            }
            text.append((char) next);
        }
        return text.toString();
    }
}
