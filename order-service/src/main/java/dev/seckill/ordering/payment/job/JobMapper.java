package dev.seckill.ordering.payment.job;

import dev.seckill.ordering.payment.RefundMapper;
import dev.seckill.ordering.payment.RefundProgress;
import dev.seckill.ordering.payment.attempt.PaymentAttempt;
import java.time.Instant;
import java.util.List;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

/** The SQL of the calls to providers that the ledger has planned. A table's name never comes from a client's text. */
@Mapper
interface JobMapper {

    String DUE =
            "WHERE next_call_at <= #{now} AND r.provider = #{provider} ORDER BY next_call_at LIMIT #{limit} FOR UPDATE OF r SKIP LOCKED";

    @Select("""
            SELECT provider FROM payment_attempts WHERE next_call_at <= #{now}
            UNION SELECT provider FROM refunds WHERE next_call_at <= #{now}""")
    List<String> providersWithDueCalls(Instant now);

    @Select("SELECT * FROM payment_attempts r FORCE INDEX (by_next_call) " + DUE)
    List<PaymentAttempt> lockDueAttempts(String provider, Instant now, int limit);

    @Select(RefundMapper.PROGRESS + DUE)
    List<RefundProgress> lockDueRefunds(String provider, Instant now, int limit);

    /** Counts a call before it is made, and plans the next one in case this instance dies. */
    @Update("UPDATE ${table} SET calls = calls + 1, next_call_at = #{until} WHERE id = #{id}")
    void lease(String table, String id, Instant until);

    /** Plans the next call, unless a notice has ended the job meanwhile. */
    @Update("UPDATE ${table} SET next_call_at = #{at} WHERE id = #{id} AND next_call_at IS NOT NULL")
    int postpone(String table, String id, Instant at);

    @Update("""
            UPDATE refunds SET retries = retries + 1, calls = 0, provider_refund_id = NULL, provider_stage = NULL, status = 'DUE',
              settled_at = NULL
            WHERE id = #{id}""")
    void renewKey(String id);

    @Update("""
            UPDATE refunds SET status = 'FAILED', last_error = #{error}, settled_at = #{now}
            WHERE id = #{id} AND retries = #{retries} AND provider_stage IS NULL AND status <> 'SUCCEEDED'""")
    int refuse(String id, int retries, String error, Instant now);
}
