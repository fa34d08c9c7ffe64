package dev.seckill.selling.beacon;

import com.google.common.hash.Hashing;
import com.google.common.math.LongMath;
import com.google.common.primitives.Longs;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import org.bouncycastle.crypto.bls.BLS12_381G2;
import org.bouncycastle.crypto.bls.BLS12_381G2Point;
import org.bouncycastle.crypto.bls.BLS12_381Pairing;
import org.bouncycastle.crypto.bls.BLS12_381Serialization;
import org.bouncycastle.crypto.bls.BLS12_381SubgroupCheck;
import org.bouncycastle.crypto.hash2curve.HashToCurveProfile;
import org.bouncycastle.crypto.hash2curve.HashToEllipticCurve;
import org.bouncycastle.math.ec.ECPoint;

/** The timetable and the signatures of drand's quicknet, a chain that publishes a random round every 3 seconds. */
public final class Quicknet {
    /** A draw uses a round this long after its entries close, so that a slow clock cannot let an entry in after it. */
    public static final Duration MARGIN = Duration.ofSeconds(10);

    private static final Instant GENESIS = Instant.ofEpochSecond(1_692_803_367);
    private static final Duration PERIOD = Duration.ofSeconds(3);
    private static final String DOMAIN_TAG = "BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_";

    private final BLS12_381G2Point publicKey;

    Quicknet(String publicKeyHex) {
        this.publicKey = BLS12_381Serialization.decompressG2(HexFormat.of().parseHex(publicKeyHex));
    }

    /** Returns the first round that is published at least {@link #MARGIN} after a draw's entries close. */
    public static long roundFor(Instant entriesClose) {
        long millis = Duration.between(GENESIS, entriesClose.plus(MARGIN)).toMillis();
        return Math.max(0, LongMath.divide(millis, PERIOD.toMillis(), RoundingMode.CEILING)) + 1;
    }

    public static Instant timeOf(long round) {
        return GENESIS.plus(PERIOD.multipliedBy(round - 1));
    }

    boolean hasSigned(long round, String signatureHex) {
        ECPoint message = HashToEllipticCurve.getInstance(
                        HashToCurveProfile.BLS12_381_G1_XMD_SHA_256_SSWU_RO, DOMAIN_TAG)
                .hashToCurve(
                        Hashing.sha256().hashBytes(Longs.toByteArray(round)).asBytes());
        try {
            ECPoint signature =
                    BLS12_381Serialization.decompressG1(HexFormat.of().parseHex(signatureHex), message.getCurve());
            // Outside the subgroup a round has many signatures, and a relay could choose the one that suits it.
            return BLS12_381SubgroupCheck.isInG1Subgroup(signature)
                    && BLS12_381Pairing.pair(signature, BLS12_381G2.getGenerator())
                            .equals(BLS12_381Pairing.pair(message, publicKey));
        } catch (IllegalArgumentException notAPoint) {
            return false;
        }
    }
}
