package dev.seckill.ordering.health;

import java.util.concurrent.ThreadLocalRandom;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;

/** A write that leaves nothing behind. */
@Mapper
interface HealthProbeMapper {
    @Insert("INSERT INTO health_probe (id) VALUES (#{id})")
    void insert(long id);

    @Delete("DELETE FROM health_probe WHERE id = #{id}")
    boolean delete(long id);

    /** Runs in the caller's transaction. The id is random so that two checks never wait for each other. */
    default boolean write() {
        long id = ThreadLocalRandom.current().nextLong();
        insert(id);
        return delete(id);
    }
}
