package dev.seckill.common.message;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;

/** A message on a claims topic: something that Redis has accepted, on its way to the ledger. The scripts write them. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type", defaultImpl = ClaimAccepted.class)
@JsonSubTypes({
    @JsonSubTypes.Type(name = "claim", value = ClaimAccepted.class),
    @JsonSubTypes.Type(name = "entry", value = EntryAccepted.class)
})
public sealed interface Accepted permits ClaimAccepted, EntryAccepted {
    String saleId();

    String buyerId();
}
