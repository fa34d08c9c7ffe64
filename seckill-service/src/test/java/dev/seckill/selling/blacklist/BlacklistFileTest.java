package dev.seckill.selling.blacklist;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.seckill.common.request.SpreadsheetText;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.csv.CSVFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BlacklistFileTest {
    private static final String HEADER = "type,value,reason\r\n";

    @ParameterizedTest
    @CsvSource({
        "UTF-8, 黄牛",
        "UTF-8, Müller",
        "UTF-8, 😀",
        "UTF-16, 黄牛",
        "UTF-16LE, 黄牛",
        "GB18030, 脚本抢购",
        "windows-1252, Müller",
        "windows-1252, José"
    })
    void aFileIsReadInTheEncodingThatItWasSavedIn(Charset encoding, String reason) throws IOException {
        assertThat(reasonsIn((HEADER + "BUYER,u-1001," + reason + "\r\n").getBytes(encoding)))
                .containsExactly(reason);
    }

    @Test
    void aShortListInGb18030NeedsOnlyOneChineseWord() throws IOException {
        String file = """
                type,value,reason\r
                BUYER,u-1001,黄牛\r
                BUYER,007,"script, repeated"\r
                IP,198.51.100.7,flood\r
                IP,203.0.113.0/24,proxy farm\r
                IP,2001:db8:5::/48,proxy farm\r
                """;

        assertThat(reasonsIn(file.getBytes(Charset.forName("GB18030")))).startsWith("黄牛");
    }

    @Test
    void aByteOrderMarkIsNoPartOfTheText() throws IOException {
        assertThat(reasonsIn("\uFEFFBUYER,ann,黄牛".getBytes(UTF_8))).containsExactly("黄牛");
    }

    @Test
    void aLongFileInUtf8MayHaveItsOnlyChineseInTheLastRow() throws IOException {
        byte[] file = (HEADER + "BUYER,u-1001,script\r\n".repeat(60_000) + "BUYER,u-1002,黄牛\r\n").getBytes(UTF_8);

        assertThat(reasonsIn(file).getLast()).isEqualTo("黄牛");
    }

    @Test
    void aWorkbookIsRefusedWithWhatToDoInstead() throws IOException {
        var workbook = new ByteArrayOutputStream();
        try (var zip = new ZipOutputStream(workbook)) {
            zip.putNextEntry(new ZipEntry("xl/worksheets/sheet1.xml"));
            zip.write(HEADER.repeat(20).getBytes(UTF_8));
        }

        assertThatThrownBy(() -> new BlacklistFile(workbook.toByteArray()))
                .hasMessageContaining("save the sheet as CSV");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "007",
                "9007199254740993",
                "1E+5",
                "=1+1",
                "+8613800138000",
                "'quoted",
                " front",
                "back ",
                "back\u00a0",
                "ann"
            })
    void aBuyerIdFromAnExportIsImportedAsItWas(String buyerId) throws IOException {
        assertThat(valuesIn(CSVFormat.RFC4180.format("BUYER", SpreadsheetText.escape(buyerId))))
                .containsExactly(buyerId);
    }

    @Test
    void anApostropheThatNoExportWouldAddIsPartOfTheId() throws IOException {
        assertThat(valuesIn("BUYER,'t-hooft")).containsExactly("'t-hooft");
    }

    @Test
    void anEmptyFileIsRefusedForItsMissingHeader() {
        assertThatThrownBy(() -> new BlacklistFile(new byte[0])).hasMessageContaining("has no header line");
    }

    private static List<String> valuesIn(String row) throws IOException {
        List<String> values = new ArrayList<>();
        new BlacklistFile((HEADER + row).getBytes(UTF_8))
                .forEach(ban -> values.add(ban.ban().value()));
        return values;
    }

    private static List<String> reasonsIn(byte[] file) throws IOException {
        List<String> reasons = new ArrayList<>();
        new BlacklistFile(file).forEach(ban -> reasons.add(ban.reason()));
        return reasons;
    }
}
