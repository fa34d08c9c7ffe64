package dev.seckill.common.message;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;

/**
 * A message on a claims topic: a claim or entry that Redis has accepted and that the ledger must store. The Lua scripts
 * write these messages.
 */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type", defaultImpl = ClaimAccepted.class)
@JsonSubTypes({
    @JsonSubTypes.Type(name = "claim", value = ClaimAccepted.class),
    @JsonSubTypes.Type(name = "entry", value = EntryAccepted.class)
})
public sealed interface AcceptedMessage permits ClaimAccepted, EntryAccepted {
    String saleId();

    String buyerId();

    String orderId();
}
