package dev.seckill.common.problem;

/** The stable codes that clients switch on, each with its HTTP status. */
public enum ErrorCode {
    INVALID_REQUEST(400, "Invalid request"),
    UNAUTHENTICATED(401, "Not signed in"),
    FORBIDDEN(403, "Not allowed"),
    BLACKLISTED(403, "Barred from buying"),
    CHALLENGE_REQUIRED(403, "The sale needs a pass"),
    NOT_FOUND(404, "Not found"),
    SALE_NOT_FOUND(404, "No such sale"),
    ORDER_NOT_FOUND(404, "No such order"),
    METHOD_NOT_ALLOWED(405, "Method not allowed"),
    NOT_STARTED(409, "The sale has not started"),
    PAUSED(409, "The sale is paused"),
    ENDED(409, "The sale has ended"),
    SOLD_OUT(409, "Sold out"),
    NOT_ENOUGH_STOCK(409, "Not enough stock"),
    ALREADY_PURCHASED(409, "One order per buyer"),
    LIMIT_REACHED(409, "Past the campaign's limit for one buyer"),
    ENTRY_REQUIRED(409, "Units go to those who wait in the line"),
    PRICE_CHANGED(409, "The price is higher than maxPrice"),
    WRONG_STATE(409, "Not possible in this state"),
    STALE_VERSION(412, "Changed since it was read"),
    TOO_LARGE(413, "Request too large"),
    IP_LIMITED(429, "Too many claims from this address"),
    RATE_LIMITED(429, "Too many requests"),
    HEADERS_TOO_LARGE(431, "Headers too large"),
    INTERNAL_ERROR(500, "Internal error"),
    UNAVAILABLE(503, "Unavailable for a moment");

    private final int status;
    private final String title;

    ErrorCode(int status, String title) {
        this.status = status;
        this.title = title;
    }

    public int status() {
        return status;
    }

    public String title() {
        return title;
    }
}
