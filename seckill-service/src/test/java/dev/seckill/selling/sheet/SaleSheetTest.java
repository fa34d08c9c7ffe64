package dev.seckill.selling.sheet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.seckill.common.problem.ProblemException;
import dev.seckill.common.request.BodyLimits;
import dev.seckill.selling.campaign.Campaign;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.Charset;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.dhatim.fastexcel.VisibilityState;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files as people save them give the same sales as a clean one. */
class SaleSheetTest {

    private static final String CLEAN = """
            productId,variant,title,startsAt,price,stock
            00123,42.5,轻便跑鞋 Pro,2030-06-18 20:00,199.90,1000
            """;

    private static final List<Map<String, Object>> SALES = List.of(Map.of(
            "productId",
            "00123",
            "variant",
            "42.5",
            "title",
            "轻便跑鞋 Pro",
            "startsAt",
            "2030-06-18T12:00:00Z",
            "price",
            19_990L,
            "stock",
            BigInteger.valueOf(1000)));

    @ParameterizedTest
    @ValueSource(
            strings = {
                CLEAN,
                "\ufeffsep=;\r\nPRODUCT ID;Variant;Title;starts_at;Price;Stock\r\n00123;42.5;轻便跑鞋 Pro;18.06.2030 20:00;199,90;1000\r\n;;;;;\r\n",
                "618 price list\n\nstock\tprice\tstartsAt\ttitle\tvariant\tproductId\tnotes\n\n1,000\t¥199.9\t2030/6/18 20:00\t 轻便跑鞋 Pro \t42.5\t=\"00123\"\tx",
                "商品编号*,尺码,商品名称,开始时间,\"秒杀价\n（元）\",库存（件）\n'00123,'42.5,轻便跑鞋 Pro,2030年6月18日 20：00,１９９.９０,'1000\n商品编号,尺码,商品名称,开始时间,秒杀价,库存\n"
            })
    void aCsvFileIsReadHoweverItWasSaved(String file) throws IOException {
        assertThat(salesIn(file.getBytes(UTF_8))).isEqualTo(SALES);
    }

    @ParameterizedTest
    @ValueSource(strings = {"GBK", "UTF-16"})
    void aCsvFileIsReadInAnotherEncoding(String encoding) throws IOException {
        String file = CLEAN.replace("productId,variant,title,startsAt,price,stock", "商品编号,规格,商品名称,开始时间,秒杀价,库存");

        assertThat(salesIn(file.getBytes(Charset.forName(encoding)))).isEqualTo(SALES);
    }

    @Test
    void aWorkbooksNumbersAndDatesAreReadAsTheyAreShown() throws IOException {
        byte[] file = workbook(sheet -> {
            sheet.value(2, 0, 123);
            sheet.style(2, 0).format("00000").set();
            sheet.value(2, 1, 42.5);
        });

        assertThat(salesIn(file)).isEqualTo(SALES);
        assertThat(SaleSheet.read(file).ignoredSheets()).containsExactly("Notes", "Last year");
        assertThat(SaleSheet.read(file).rows())
                .extracting(SheetRow::sheet, SheetRow::number)
                .containsExactly(tuple("Sales", 3L));
    }

    @Test
    void whatASpreadsheetHasSpoiledIsRefused() throws IOException {
        byte[] sizeAsDate = workbook(sheet -> {
            sheet.value(2, 1, LocalDate.of(2030, 3, 4));
            sheet.style(2, 1).format("d-mmm").set();
        });
        byte[] longId = workbook(sheet -> sheet.value(2, 0, 1.23456789012345e18));
        byte[] uncalculated = workbook(sheet -> sheet.formula(2, 1, "A1"));

        assertThatThrownBy(() -> salesIn(sizeAsDate)).hasMessageContaining("turned into a date");
        assertThatThrownBy(() -> salesIn(longId)).hasMessageContaining("rounded");
        assertThatThrownBy(() -> salesIn(uncalculated)).hasMessageContaining("formula");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            stock    | price         | twice
            price,   | price (cents), | note in brackets
            startsAt | when          | no column startsAt
            199.90   | 1,999.00      | more cells than the header
            轻便跑鞋 | "跑鞋         | not closed
            """)
    void aFileThatCouldBeMisreadIsRefusedWithItsCause(String part, String spoiled, String cause) {
        assertRefused(CLEAN.replace(part, spoiled).getBytes(UTF_8), cause);
    }

    @Test
    void aFilePastALimitOrOfAnotherKindIsRefused() throws IOException {
        assertRefused(
                (CLEAN + "p,v,t,2030-06-18 20:00,1,1\n".repeat(Campaign.SALES_MAX)).getBytes(UTF_8),
                "at most 10000 sales");
        assertRefused(archiveOf(BodyLimits.UPLOAD_BYTES_MAX + 1), "once it is unpacked");
        assertRefused(
                (CLEAN + ",".repeat(20_000_000)).getBytes(UTF_8),
                "row 3: A quoted cell is not closed, or the row is far too long");
        assertRefused(
                (CLEAN
                                + "p,v,%s,2030-06-18 20:00,1,1\n"
                                        .formatted("t".repeat(1000))
                                        .repeat(6000))
                        .getBytes(UTF_8),
                "at most 6000000 characters");
        assertRefused(archiveOf(10), "not an .xlsx workbook");
        assertRefused(HexFormat.of().parseHex("d0cf11e0a1b11ae10000"), "save it as .xlsx");
        assertRefused("just,some,words".getBytes(UTF_8), "no header row");
    }

    private static void assertRefused(byte[] file, String cause) {
        assertThatThrownBy(() -> SaleSheet.read(file))
                .isInstanceOfSatisfying(
                        ProblemException.class,
                        refusal -> assertThat(refusal.problem().detail()).contains(cause));
    }

    private static List<Map<String, Object>> salesIn(byte[] file) throws IOException {
        var format = new CellFormat(ZoneId.of("Asia/Shanghai"));
        return SaleSheet.read(file).rows().stream()
                .map(row -> {
                    Map<String, Object> fields = new HashMap<>();
                    row.cells().forEach((column, cell) -> fields.put(column.field(), format.read(column, cell, "CNY")));
                    return fields;
                })
                .toList();
    }

    private static byte[] workbook(Consumer<Worksheet> change) throws IOException {
        var file = new ByteArrayOutputStream();
        try (var workbook = new Workbook(file, "Test", "1.0")) {
            workbook.newWorksheet("Notes").value(0, 0, "Fill in the next sheet");
            Worksheet sheet = workbook.newWorksheet("Sales");
            Worksheet hidden = workbook.newWorksheet("Last year");
            hidden.setVisibilityState(VisibilityState.HIDDEN);
            for (Worksheet each : List.of(sheet, hidden)) {
                each.value(0, 0, "618");
                List<String> headings = List.of("商品编号", "规格", "商品名称", "开始时间", "秒杀价", "库存");
                headings.forEach(heading -> each.value(1, headings.indexOf(heading), heading));
                each.value(2, 2, "轻便跑鞋 Pro");
                each.value(2, 3, LocalDateTime.of(2030, 6, 18, 20, 0));
                each.style(2, 3).format("yyyy\"年\"m\"月\"d\"日\" h:mm").set();
                each.value(2, 4, new BigDecimal("199.90000000000001"));
                each.style(2, 4).format("[Red]#,##0.00").set();
                each.value(2, 5, "1000");
            }
            change.accept(sheet);
        }
        return file.toByteArray();
    }

    private static byte[] archiveOf(int zeros) throws IOException {
        var file = new ByteArrayOutputStream();
        try (var zip = new ZipOutputStream(file)) {
            zip.putNextEntry(new ZipEntry("xl/sharedStrings.xml"));
            zip.write(new byte[zeros]);
        }
        return file.toByteArray();
    }
}
