package dev.seckill.selling.beacon;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.time.Instant;
import java.util.HexFormat;
import org.bouncycastle.crypto.bls.BLS12_381G1;
import org.bouncycastle.crypto.bls.BLS12_381Serialization;
import org.bouncycastle.math.ec.ECCurve;
import org.bouncycastle.math.ec.ECPoint;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QuicknetTest {
    private static final String ROUND_1000 =
            "b44679b9a59af2ec876b1a6b1ad52ea9b1615fc3982b19576350f93447cb1125e342b73a8dd2bacbe47e4b6b63ed5e39";

    private final Quicknet chain = new Quicknet(BeaconProperties.QUICKNET_KEY);

    @Test
    void aRecordedSignatureIsValidForItsOwnRoundOnly() {
        assertThat(chain.hasSigned(1000, ROUND_1000)).isTrue();
        assertThat(chain.hasSigned(1001, ROUND_1000)).isFalse();
    }

    @Test
    void whatIsNoSignatureIsRefused() {
        String infinity = "c0" + "00".repeat(47);

        assertThat(new String[] {"", "not hex", "ff".repeat(48), infinity, ROUND_1000 + "00"})
                .noneMatch(text -> chain.hasSigned(1000, text));
    }

    @Test
    void aRoundHasNoSecondSignatureOutsideTheSubgroup() {
        ECCurve curve = BLS12_381G1.createCurve();
        ECPoint ofOrderThree = curve.createPoint(BigInteger.ZERO, BigInteger.TWO);
        ECPoint shifted = BLS12_381Serialization.decompressG1(HexFormat.of().parseHex(ROUND_1000), curve)
                .add(ofOrderThree);

        assertThat(chain.hasSigned(1000, HexFormat.of().formatHex(BLS12_381Serialization.compressG1(shifted))))
                .isFalse();
    }

    @ParameterizedTest
    @CsvSource({
        "2023-08-23T15:59:11.001Z, 1000, 2023-08-23T15:59:24Z",
        "2023-08-23T15:59:14Z, 1000, 2023-08-23T15:59:24Z",
        "2023-08-23T15:59:14.001Z, 1001, 2023-08-23T15:59:27Z",
        "2020-01-01T00:00:00Z, 1, 2023-08-23T15:09:27Z"
    })
    void aDrawUsesTheFirstRoundThatComesTenSecondsAfterItsEntriesClose(Instant close, long round, Instant published) {
        assertThat(Quicknet.roundFor(close)).isEqualTo(round);
        assertThat(Quicknet.timeOf(round)).isEqualTo(published);
    }
}
