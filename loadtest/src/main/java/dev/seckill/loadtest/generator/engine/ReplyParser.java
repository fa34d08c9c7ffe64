package dev.seckill.loadtest.generator.engine;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads only what a load test needs of an HTTP/1.1 reply: where it ends, and its outcome. */
final class ReplyParser {
    private static final int REPLY_BYTES_MAX = 256 * 1024;
    private static final int CODE_LENGTH_MAX = 40;
    private static final int STATUS_AT = "HTTP/1.1 ".length();
    private static final String LINE_END = "\r\n";
    private static final String BLANK_LINE = "\r\n\r\n";
    private static final String LENGTH = "\r\ncontent-length:";
    private static final String CODE = "\"code\":\"";

    private String received = "";

    /** Takes the next bytes, one per character, and returns the reply once it is complete. Throws if it is not HTTP. */
    @Nullable
    Response feed(String more) {
        received = received.isEmpty() ? more : received + more;
        if (received.length() > REPLY_BYTES_MAX) {
            throw new IllegalArgumentException("The reply is too long");
        }
        int headEnd = received.indexOf(BLANK_LINE);
        if (headEnd < 0) {
            return null;
        }
        String head = received.substring(0, headEnd + LINE_END.length()).toLowerCase(Locale.ROOT);
        if (!head.startsWith("http/1.")) {
            throw new IllegalArgumentException("The reply is not HTTP");
        }
        String body = received.substring(headEnd + BLANK_LINE.length());
        boolean isLast = head.contains("\r\nconnection: close");
        int lengthAt = head.indexOf(LENGTH);
        if (lengthAt >= 0) {
            String length = head.substring(lengthAt + LENGTH.length(), head.indexOf('\r', lengthAt + 1));
            return body.length() < Integer.parseInt(length.strip()) ? null : finish(head, body, isLast);
        }
        if (head.contains("\r\ntransfer-encoding: chunked")) {
            String joined = joinChunks(body);
            return joined == null ? null : finish(head, joined, isLast);
        }
        return finish(head, body, true);
    }

    private Response finish(String head, String body, boolean isLast) {
        received = "";
        int status = Integer.parseInt(head, STATUS_AT, STATUS_AT + 3, 10);
        return new Response(status, outcome(status, body), body, isLast);
    }

    private static String outcome(int status, String body) {
        if (status == 202) {
            return Outcomes.ACCEPTED;
        }
        int codeAt = body.indexOf(CODE);
        if (codeAt >= 0) {
            int start = codeAt + CODE.length();
            int end = start;
            while (end < body.length() && end - start < CODE_LENGTH_MAX && isCodeLetter(body.charAt(end))) {
                end++;
            }
            if (end > start && body.startsWith("\"", end)) {
                return body.substring(start, end);
            }
        }
        return "HTTP_" + status;
    }

    private static boolean isCodeLetter(char letter) {
        return (letter >= 'A' && letter <= 'Z') || letter == '_';
    }

    /** Returns the body, or null until the last chunk has arrived. */
    private static @Nullable String joinChunks(String chunks) {
        StringBuilder joined = new StringBuilder();
        int at = 0;
        for (int sizeEnd = chunks.indexOf(LINE_END); sizeEnd >= 0; sizeEnd = chunks.indexOf(LINE_END, at)) {
            int size = Integer.parseUnsignedInt(chunks, at, sizeEnd, 16);
            int start = sizeEnd + LINE_END.length();
            at = start + size + LINE_END.length();
            if (at > chunks.length()) {
                return null;
            }
            if (size == 0) {
                return joined.toString();
            }
            joined.append(chunks, start, start + size);
        }
        return null;
    }
}
