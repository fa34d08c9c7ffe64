package dev.seckill.common.audit;

/** The catalogue and every order database have the same table. */
public final class AuditSql {
    public static final String ADD =
            "INSERT INTO audit_log VALUES (#{id}, #{at}, #{operator}, #{action}, #{target}, #{details})";
    public static final String NEWEST_FIRST =
            "SELECT * FROM audit_log WHERE id < #{before} ORDER BY id DESC LIMIT #{limit}";

    private AuditSql() {}
}
