package dev.seckill.ordering.order;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VoucherCodesTest {

    @ParameterizedTest
    @ValueSource(
            strings = {
                "abcd-efgh-Ol23-4567",
                "ABCD\u00a0EFGH\u202f0123\u30004567",
                "\u200eABCD\u200bEFGH\u00ad0123\ufeff4567\r\n",
                "ABCD–EFGH—0123−4567",
                "ＡＢＣＤ－ｅｆｇｈ——０１２３ー４５６７",
                "“ABCDEFGH01234567”。"
            })
    void aCodeIsReadHoweverAPhoneOrAMailChangedIt(String typed) {
        assertThat(VoucherCodes.read(typed)).contains("ABCDEFGH01234567");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "ABCDEFGH0123456", "ABCDEFGH012345678", "ABCDEFGH0123456U", "ABCDEFGH券01234567"})
    void anythingElseIsNoCode(String typed) {
        assertThat(VoucherCodes.read(typed)).isEmpty();
    }
}
