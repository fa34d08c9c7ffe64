package dev.seckill.loadtest.generator.engine;

/**
 * What a load test needs of a reply.
 *
 * @param body a character for each byte
 * @param isLast the connection cannot carry another request
 */
public record Response(int status, String outcome, String body, boolean isLast) {
    public String field(String name) {
        return JsonFields.find(body, name);
    }
}
