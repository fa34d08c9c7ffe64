package dev.seckill.loadtest.baseline;

/** What a baseline tells a buyer, with the statuses and codes of Seckill's own API. */
public enum Answer {
    PAID(200),
    ACCEPTED(202),
    UNAUTHENTICATED(401),
    BLACKLISTED(403),
    SALE_NOT_FOUND(404),
    ORDER_NOT_FOUND(404),
    NOT_STARTED(409),
    ENDED(409),
    SOLD_OUT(409),
    ALREADY_PURCHASED(409),
    WRONG_STATE(409),
    IP_LIMITED(429),
    RATE_LIMITED(429),
    UNAVAILABLE(503);

    public static final String MEDIA_TYPE = "application/problem+json";

    private final int status;
    private final String body;

    Answer(int status) {
        this.status = status;
        this.body = """
                {"type":"urn:seckill:problem:%s","title":"%1$s","status":%d,"code":"%1$s","detail":"%1$s"}""".formatted(name(), status);
    }

    public int status() {
        return status;
    }

    public String body() {
        return body;
    }
}
