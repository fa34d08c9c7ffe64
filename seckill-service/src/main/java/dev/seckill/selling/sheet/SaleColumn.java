package dev.seckill.selling.sheet;

import com.google.common.base.CaseFormat;
import com.google.common.base.Splitter;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The columns of a campaign's file, in the order of its export. Each is a field of a sale, and has other headings too. */
enum SaleColumn {
    PRODUCT_ID(Type.TEXT, "product 商品ID 商品编号 商品编码 商品号 产品ID 产品编号 产品编码 货号 款号"),
    VARIANT(Type.TEXT, "size 规格 商品规格 尺码 尺寸 款式"),
    TITLE(Type.TEXT, "name productName 标题 名称 商品名 商品名称 商品标题 产品名称"),
    STARTS_AT(Type.TIME, "start starts startTime 开始 开始时间 开抢时间 开售时间 场次 场次时间"),
    ENDS_AT(Type.TIME, "end ends endTime 结束 结束时间 截止时间"),
    PRICE(Type.MONEY, "salePrice 价格 售价 单价 秒杀价 秒杀价格 活动价"),
    LIST_PRICE(Type.MONEY, "originalPrice 原价 划线价 市场价 吊牌价 标价"),
    CURRENCY(Type.CURRENCY, "币种 货币"),
    STOCK(Type.COUNT, "库存 库存数量 秒杀库存 活动库存"),
    MAX_QUANTITY(Type.COUNT, "限购 限购数量 每单限购 每单最多件数"),
    SUBTITLE(Type.TEXT, "副标题"),
    IMAGE_URL(Type.TEXT, "image 图片 图片地址 图片链接 主图"),
    RULES(Type.TEXT, "规则 活动规则"),
    EARLY_ACCESS(Type.EARLY_ACCESS, "提前购 优先购"),
    REQUIRED_SCOPE(Type.TEXT, "所需权限"),
    SHIPPING_FEE(Type.MONEY, "shipping 运费"),
    NEEDS_DELIVERY(Type.FLAG, "需要收货地址"),
    KIND(Type.CHOICE, "类型 商品类型"),
    MODE(Type.CHOICE, "模式 玩法"),
    WAITLIST(Type.FLAG, "候补"),
    ENTRIES_OPEN_AT(Type.TIME, "报名开始时间"),
    FACE_VALUE(Type.MONEY, "面值"),
    VALID_UNTIL(Type.TIME, "有效期至"),
    SHOP_ID(Type.TEXT, "门店ID 门店编号"),
    ONE_PER_BUYER(Type.FLAG, "每人限一单"),
    ALLOW_REBUY(Type.FLAG, "允许再次购买"),
    MAX_REBUYS(Type.COUNT, "最多再次购买次数"),
    BUYER_REFUNDS(Type.FLAG, "买家可退款"),
    PAYMENT_WINDOW_SECONDS(Type.COUNT, "支付时限秒数"),
    PAYMENT_GRACE_SECONDS(Type.COUNT, "宽限秒数"),
    HOLD_EXPIRY(Type.FLAG, "暂停过期"),
    MAX_CLAIMS_PER_SECOND(Type.COUNT, "每秒最多请求数"),
    BURST(Type.COUNT, "突发请求数"),
    BEACON(Type.FLAG, "公共随机信标"),
    CHALLENGE(Type.CHOICE, "人机验证");

    enum Type {
        TEXT,
        TIME,
        MONEY,
        CURRENCY,
        COUNT,
        FLAG,
        CHOICE,
        EARLY_ACCESS
    }

    private static final Map<String, SaleColumn> BY_HEADING = new HashMap<>();

    static {
        for (SaleColumn column : values()) {
            Splitter.on(' ')
                    .split(column.field() + " " + column.otherHeadings)
                    .forEach(heading -> BY_HEADING.put(keyOf(heading), column));
        }
    }

    private final Type type;
    private final String field;
    private final String otherHeadings;

    SaleColumn(Type type, String otherHeadings) {
        this.type = type;
        this.field = CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.LOWER_CAMEL, name());
        this.otherHeadings = otherHeadings;
    }

    /** Finds a column whatever the heading's letter case, spaces and punctuation. */
    static Optional<SaleColumn> headed(String heading) {
        return Optional.ofNullable(BY_HEADING.get(keyOf(heading)));
    }

    Type type() {
        return type;
    }

    String field() {
        return field;
    }

    private static String keyOf(String heading) {
        return heading.toLowerCase(Locale.ROOT).replaceAll("[\\s_*:.-]", "");
    }
}
