package dev.seckill.ordering.shard;

import com.baomidou.mybatisplus.extension.plugins.MybatisPlusInterceptor;
import dev.seckill.common.metrics.MigrationsHealthIndicator;
import dev.seckill.common.scheduling.NamedTask;
import java.time.Duration;
import javax.sql.DataSource;
import org.apache.ibatis.session.ExecutorType;
import org.apache.ibatis.session.SqlSessionFactory;
import org.mybatis.spring.MyBatisExceptionTranslator;
import org.mybatis.spring.SqlSessionTemplate;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.jdbc.support.SQLExceptionSubclassTranslator;
import org.springframework.scheduling.annotation.SchedulingConfigurer;
import org.springframework.transaction.PlatformTransactionManager;

/** Connects Spring's transactions and MyBatis-Plus to the order databases. */
@Configuration(proxyBeanMethods = false)
class ShardConfiguration {
    @Bean
    ShardRoutingDataSource dataSource(ShardProperties shards, MysqlAccountProperties account) {
        return new ShardRoutingDataSource(shards.orderDatabases().stream()
                .map(url -> new MysqlServer(url, account.username(), account.password()))
                .toList());
    }

    @Bean
    PlatformTransactionManager transactionManager(DataSource dataSource) {
        return new LedgerTransactionManager(dataSource);
    }

    @Bean
    MybatisPlusInterceptor dynamicTableNames() {
        var interceptor = new MybatisPlusInterceptor();
        interceptor.addInnerInterceptor(new OrderTableRouter());
        return interceptor;
    }

    /** The default translator asks the database for its product name, which doubles the wait when that database is down. */
    @Bean
    SqlSessionTemplate sqlSessionTemplate(SqlSessionFactory sessions) {
        return new SqlSessionTemplate(
                sessions,
                ExecutorType.SIMPLE,
                new MyBatisExceptionTranslator(SQLExceptionSubclassTranslator::new, true));
    }

    /** Each database is migrated when it first answers, so that the service can start while one is down. */
    @Bean
    SchedulingConfigurer migrationTasks(ShardRoutingDataSource dataSource, MigrationsHealthIndicator health) {
        return tasks -> {
            for (DatabaseId database : dataSource.databases()) {
                tasks.addFixedDelayTask(
                        new NamedTask(
                                "migration-" + database,
                                health.readyAfterFirstRun(() -> dataSource.migrateOnce(database, health))),
                        Duration.ofMillis(250));
            }
            tasks.addFixedDelayTask(new NamedTask("shard-layout", dataSource::recordLayoutOnce), Duration.ofSeconds(1));
        };
    }

    @Bean
    SchedulingConfigurer perDatabaseTasks(ShardRoutingDataSource dataSource, ObjectProvider<PerDatabaseTask> beans) {
        return tasks -> beans.forEach(task -> {
            for (DatabaseId database : dataSource.databases()) {
                String name = task.getClass().getSimpleName() + "-" + database;
                tasks.addFixedDelayTask(new NamedTask(name, () -> task.run(database)), task.delay());
            }
        });
    }
}
