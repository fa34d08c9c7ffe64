package dev.seckill.loadtest.audit.draw;

import dev.seckill.launcher.LauncherException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.HexFormat;
import org.bouncycastle.crypto.bls.BLS12_381G2;
import org.bouncycastle.crypto.bls.BLS12_381G2Point;
import org.bouncycastle.crypto.bls.BLS12_381Pairing;
import org.bouncycastle.crypto.bls.BLS12_381Serialization;
import org.bouncycastle.crypto.bls.BLS12_381SubgroupCheck;
import org.bouncycastle.crypto.bls.Fp12Element;
import org.bouncycastle.crypto.digests.SHA256Digest;
import org.bouncycastle.crypto.hash2curve.HashToCurveProfile;
import org.bouncycastle.crypto.hash2curve.HashToEllipticCurve;
import org.bouncycastle.math.ec.ECPoint;

/** A round of drand's quicknet. Like {@link Seed}, this shares no code with the services that it checks. */
public record BeaconRound(long number) {
    static final String QUICKNET_KEY =
            "83cf0f2896adee7eb8b5f01fcad3912212c437e0073e911fb90022d3e760183c8c4b450b6a0a6c3ac6a5776a2d106451"
                    + "0d1fec758c921cc22b0e17e63aaf4bcb5ed66304de9cf809bd274ca73bab4af5a6e9c76a4bc09e76eae8991ef5ece45a";

    private static final long GENESIS_SECOND = 1_692_803_367;
    private static final int PERIOD_SECONDS = 3;

    public BeaconRound {
        if (number < 1 || number > 1L << 40) {
            throw new LauncherException("The beacon has no round " + number + ".");
        }
    }

    public Instant publishedAt() {
        return Instant.ofEpochSecond(GENESIS_SECOND + (number - 1) * PERIOD_SECONDS);
    }

    /** Returns the point that the chain signs for this round. */
    public ECPoint message() {
        var sha256 = new SHA256Digest();
        byte[] digest = new byte[sha256.getDigestSize()];
        sha256.update(ByteBuffer.allocate(Long.BYTES).putLong(number).array(), 0, Long.BYTES);
        sha256.doFinal(digest, 0);
        return HashToEllipticCurve.getInstance(
                        HashToCurveProfile.BLS12_381_G1_XMD_SHA_256_SSWU_RO,
                        "BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_")
                .hashToCurve(digest);
    }

    /** The signature and the chain's key are in hex. */
    boolean isSigned(String signature, String key) {
        ECPoint message = message();
        try {
            ECPoint signed =
                    BLS12_381Serialization.decompressG1(HexFormat.of().parseHex(signature), message.getCurve());
            BLS12_381G2Point chain =
                    BLS12_381Serialization.decompressG2(HexFormat.of().parseHex(key));
            return BLS12_381SubgroupCheck.isInG1Subgroup(signed)
                    && BLS12_381Pairing.multiPair(
                                    new ECPoint[] {signed.negate(), message},
                                    new BLS12_381G2Point[] {BLS12_381G2.getGenerator(), chain})
                            .equals(Fp12Element.ONE);
        } catch (IllegalArgumentException e) {
            throw new LauncherException("That is not a beacon's signature and key: " + e.getMessage(), e);
        }
    }
}
