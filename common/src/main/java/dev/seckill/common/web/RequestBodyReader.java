package dev.seckill.common.web;

import dev.seckill.common.problem.Problem;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;

/** Reads a request's body, whatever its content type says: curl labels JSON as a form unless told otherwise. */
public final class RequestBodyReader {
    private RequestBodyReader() {}

    public static byte[] read(HttpServletRequest request, int bytesMax) {
        long declared = request.getContentLengthLong();
        int toRead = (int) (declared >= 0 && declared <= bytesMax ? declared : bytesMax + 1);
        try {
            byte[] bytes = request.getInputStream().readNBytes(toRead);
            if (bytes.length > bytesMax) {
                throw Problem.tooLarge(bytesMax).toException();
            }
            return bytes;
        } catch (IOException e) {
            throw Problem.invalid("body", "did not arrive whole").toException();
        }
    }
}
