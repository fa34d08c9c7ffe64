package dev.seckill.ordering.payment.statement;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.seckill.common.problem.ProblemException;
import dev.seckill.common.request.BodyLimits;
import dev.seckill.ordering.payment.statement.StatementLine.Kind;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class StatementReaderTest {

    private static final String STRIPE = """
            created_utc,currency,gross,fee,reporting_category,source_id,payment_intent_id
            2030-06-18 12:00:00,usd,1999.00,58.27,charge,ch_1,pi_1
            2030-06-19 12:00:00,usd,-20.50,0.00,refund,re_1,pi_1
            2030-06-19 13:00:00,usd,-100.00,0.00,payout,po_1,
            """;

    private static final String WECHAT = """
            交易时间,微信订单号,商户订单号,交易状态,应结订单金额,微信退款单号,退款金额,商品名称,手续费,订单金额,申请退款金额
            `2030-06-18 00:30:00,`4200001234203006181234567890,`a1,`SUCCESS,`189.00,`0,`0.00,`5" 手机,`1.13000,`199.00,`0.00
            `2030-06-18 09:00:00,`4200001234203006181234567890,`a1,`REFUND,`0.00,`5030001,`19.00,`手机,`-0.11000,`0.00,`20.00
            总交易单数,应结订单总金额
            `2,`189.00
            """;

    static Stream<byte[]> savedInOtherWays() throws IOException {
        var gzipped = new ByteArrayOutputStream();
        try (var gzip = new GZIPOutputStream(gzipped)) {
            gzip.write(STRIPE.getBytes(UTF_8));
        }
        return Stream.concat(
                Stream.of(
                        gzipped.toByteArray(),
                        zip(STRIPE.getBytes(UTF_8)),
                        STRIPE.replace(',', '\t').getBytes(StandardCharsets.UTF_16)),
                Stream.of(
                                STRIPE,
                                "\ufeff" + STRIPE.replace("\n", "\r\n"),
                                "Balance changes, June\n\n" + STRIPE.replace("\n", "\n,,,,,,\n\n"),
                                STRIPE.replace(',', ';').replace('.', ',').replace("1999", "1.999"),
                                STRIPE.replace("1999.00", "\"$1,999.00\""),
                                STRIPE.replace("payment_intent_id", "Payment Intent ID")
                                        .replace("usd", "USD")
                                        .replace("charge", "Charge"),
                                STRIPE.replace("2030-06-18", "6/18/2030").replace("2030-06-19", "19.06.2030"),
                                STRIPE.replace("2030-06-", "2030/6/"),
                                STRIPE.replace("-20.50", "(20.50)").replace("58.27", "５８．２７"),
                                STRIPE + STRIPE.lines().findFirst().orElseThrow())
                        .map(text -> text.getBytes(UTF_8)));
    }

    @ParameterizedTest
    @MethodSource("savedInOtherWays")
    void aFileGivesTheSameHoweverItWasSaved(byte[] file) {
        List<StatementLine> lines = StatementReader.read(StatementFormat.STRIPE, file);

        assertThat(lines)
                .extracting(
                        StatementLine::kind,
                        StatementLine::paymentId,
                        StatementLine::refundRef,
                        StatementLine::amount,
                        StatementLine::currency,
                        StatementLine::fee)
                .containsExactly(
                        tuple(Kind.PAYMENT, "pi_1", "", 199_900L, "USD", 5_827L),
                        tuple(Kind.REFUND, "pi_1", "re_1", 2_050L, "USD", 0L));
        assertThat(periodOf(StatementFormat.STRIPE, lines))
                .isEqualTo(new StatementPeriod(
                        Instant.parse("2030-06-18T00:00:00Z"), Instant.parse("2030-06-20T00:00:00Z")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "GBK"})
    void wechatsBillIsReadWithoutItsTotalsAndInBeijingDays(String charset) {
        List<StatementLine> lines =
                StatementReader.read(StatementFormat.WECHAT, WECHAT.getBytes(Charset.forName(charset)));

        assertThat(lines)
                .extracting(StatementLine::kind, StatementLine::refundRef, StatementLine::amount, StatementLine::fee)
                .containsExactly(tuple(Kind.PAYMENT, "", 19_900L, 113L), tuple(Kind.REFUND, "5030001", 2_000L, -11L));
        assertThat(periodOf(StatementFormat.WECHAT, lines).from()).isEqualTo("2030-06-17T16:00:00Z");
    }

    @Test
    void aRowOfAnUnknownTypeIsNotSkippedUnseen() {
        assertThatThrownBy(() -> StatementReader.read(
                        StatementFormat.WECHAT,
                        WECHAT.replace("SUCCESS", "PAID").getBytes(UTF_8)))
                .hasMessageContaining("line 2: 交易状态");
    }

    @Test
    void aPaymentInAnotherCurrencyThanTheBalanceIsReadAsTheBuyerPaidIt() {
        String file =
                "currency,gross,fee,payment_intent_id,customer_facing_amount,customer_facing_currency\nusd,13.20,0.68,pi_1,1990,jpy";

        assertThat(StatementReader.read(StatementFormat.STRIPE, file.getBytes(UTF_8)))
                .extracting(
                        StatementLine::amount, StatementLine::currency, StatementLine::fee, StatementLine::feeCurrency)
                .containsExactly(tuple(1_990L, "JPY", 68L, "USD"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            pi_1              | 4.2E+27        | line 2: payment_intent_id has been rounded
            1999.00           | 1999.005       | line 2: gross has more digits
            1999.00           | about 2000     | line 2: gross is not an amount
            usd,1999.00       | kwd,"1,999"    | may mark thousands or decimals
            1999.00           | 1999,00        | line 2: the row has more cells
            ch_1              | "ch_1          | line 2: a quoted cell is not closed
            2030-06-18        | 06/07/2030     | may have the day or the month first
            payment_intent_id | description    | no header line with the columns payment_intent_id
            """)
    void whatCannotBeReadForCertainIsRefusedWithItsCause(String good, String bad, String cause) {
        byte[] file = STRIPE.replace(good, bad).getBytes(UTF_8);

        assertThatThrownBy(() -> periodOf(StatementFormat.STRIPE, StatementReader.read(StatementFormat.STRIPE, file)))
                .isInstanceOf(ProblemException.class)
                .hasMessageContaining(cause);
    }

    @Test
    void anArchiveThatUnpacksPastTheLimitOrIsCutShortIsRefused() throws IOException {
        byte[] large = zip(new byte[BodyLimits.UPLOAD_BYTES_MAX + 1]);

        assertThatThrownBy(() -> StatementReader.read(StatementFormat.ALIPAY, large))
                .hasMessageContaining("32 MiB");
        assertThatThrownBy(() -> StatementReader.read(StatementFormat.ALIPAY, Arrays.copyOf(large, 1_000)))
                .hasMessageContaining("cut short");
    }

    private static StatementPeriod periodOf(StatementFormat format, List<StatementLine> lines) {
        return StatementPeriod.of(Optional.empty(), Optional.empty(), lines, format.zone())
                .orElseThrow();
    }

    private static byte[] zip(byte[] file) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var zip = new ZipOutputStream(bytes, Charset.forName("GBK"))) {
            zip.putNextEntry(new ZipEntry("业务明细.CSV"));
            zip.write(file);
        }
        return bytes.toByteArray();
    }
}
