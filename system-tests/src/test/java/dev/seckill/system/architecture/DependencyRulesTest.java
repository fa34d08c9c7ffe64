package dev.seckill.system.architecture;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.Objects.requireNonNullElse;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.seckill.launcher.tools.Home;
import java.nio.file.Path;
import java.time.Instant;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A rule whose packages match no class fails, so a module that was not built cannot pass unseen. */
class DependencyRulesTest {
    private static final String COMMON = "dev.seckill.common..";
    private static final String KAFKA_SUPPORT = "dev.seckill.kafka..";
    private static final String GATEWAY = "dev.seckill.gateway..";
    private static final String SELLING = "dev.seckill.selling..";
    private static final String ORDERING = "dev.seckill.ordering..";

    private static final String[] MYSQL = {
        "java.sql..", "javax.sql..", "org.apache.ibatis..", "com.baomidou..", "org.flywaydb..", "com.zaxxer.."
    };
    private static final String[] REDIS = {"io.lettuce..", "org.redisson..", "org.springframework.data.redis.."};
    private static final String[] KAFKA = {"org.apache.kafka..", "org.springframework.kafka..", KAFKA_SUPPORT};

    private static final Pattern OWN_SESSION =
            Pattern.compile("Mapper\\.(selectOne\\(|(insert|insertOrUpdate|updateById)\\(java.util.Collection)");

    private JavaClasses classes;

    @BeforeAll
    void readEveryModule() {
        ArchConfiguration.get().setResolveMissingDependenciesFromClassPath(false);
        Path home = Home.resolve("");
        classes = new ClassFileImporter()
                .importPaths(Stream.concat(
                                Stream.of(
                                                "common",
                                                "kafka-support",
                                                "gateway-service",
                                                "seckill-service",
                                                "order-service",
                                                "loadtest",
                                                "launcher")
                                        .map(module -> home.resolve(module + "/target/classes")),
                                Stream.of(home.resolve("system-tests/target/test-classes")))
                        .toList());
    }

    @ParameterizedTest
    @ValueSource(strings = {COMMON, KAFKA_SUPPORT, GATEWAY, SELLING, ORDERING})
    void aServiceDependsOnNoModuleButTheSharedOnes(String module) {
        noClasses()
                .that()
                .resideInAPackage(module)
                .should()
                .dependOnClassesThat(
                        resideInAPackage("dev.seckill..").and(resideOutsideOfPackages(module, COMMON, KAFKA_SUPPORT)))
                .check(classes);
    }

    @ParameterizedTest
    @ValueSource(strings = {"dev.seckill.loadtest..", "dev.seckill.system..", "dev.seckill.launcher.."})
    void whatChecksTheServicesSharesNoCodeWithThem(String module) {
        forbid(module, COMMON, KAFKA_SUPPORT, GATEWAY, SELLING, ORDERING);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            client    |
            store     | client
            warmup    | client
            baseline  | client
            generator | client
            audit     | client store
            receiver  | generator
            fault     | client store audit warmup receiver
            demo      | client store audit
            bench     | client store generator baseline receiver
            """)
    void aToolUsesOnlyTheToolsThatAreListedForIt(String tool, String mayUse) {
        String[] allowed = Stream.of((tool + " " + requireNonNullElse(mayUse, "")).split(" "))
                .map(name -> "dev.seckill.loadtest." + name + "..")
                .toArray(String[]::new);
        noClasses()
                .that()
                .resideInAPackage(allowed[0])
                .should()
                .dependOnClassesThat(resideInAPackage("dev.seckill.loadtest..").and(resideOutsideOfPackages(allowed)))
                .check(classes);
    }

    @Test
    void commonHasNoStoreClient() {
        Stream.of(MYSQL, REDIS, KAFKA).forEach(store -> forbid(COMMON, store));
    }

    @Test
    void theGatewayUsesNeitherMysqlNorKafka() {
        Stream.of(MYSQL, KAFKA).forEach(store -> forbid(GATEWAY, store));
    }

    @Test
    void theOrderServiceUsesRedisOnlyToShowOrders() {
        confine(ORDERING, "..ordering.query..", REDIS);
    }

    @Test
    void onlyTheShardsOpenConnectionsToTheOrderDatabases() {
        confine(ORDERING, "..ordering.shard..", "com.zaxxer..", "javax.sql..", "org.apache.ibatis.session..");
    }

    @Test
    void theOrderServiceCallsNobodyButTheShopAndItsProviders() {
        noClasses()
                .that()
                .resideInAPackage(ORDERING)
                .and()
                .resideOutsideOfPackages("..ordering.event.delivery..", "..ordering.payment.provider..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "java.net.http..",
                        "org.springframework.web.client..",
                        "org.springframework.web.reactive..",
                        "com.stripe..",
                        "com.wechat..")
                .check(classes);
    }

    @Test
    void anAdapterKnowsNothingOfTheLedger() {
        noClasses()
                .that()
                .resideInAPackage("..ordering.payment.provider..")
                .should()
                .dependOnClassesThat(
                        resideInAPackage(ORDERING).and(resideOutsideOfPackages("..ordering.payment.provider..")))
                .check(classes);
    }

    @ParameterizedTest
    @ValueSource(strings = {"common", "gateway", "selling", "ordering", "launcher"})
    void packagesFormNoCycle(String module) {
        slices().matching("dev.seckill." + module + ".(**)")
                .should()
                .beFreeOfCycles()
                .check(classes);
    }

    @ParameterizedTest
    @ValueSource(strings = {COMMON, KAFKA_SUPPORT, GATEWAY, SELLING, ORDERING})
    void aServiceReadsTheTimeFromItsInjectedClock(String module) {
        noClasses()
                .that()
                .resideInAPackage(module)
                .should()
                .callMethod(Instant.class, "now")
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .check(classes);
    }

    @ParameterizedTest
    @ValueSource(strings = {COMMON, KAFKA_SUPPORT, GATEWAY, SELLING, ORDERING})
    void settingsAreBoundToRecordsAndNotInjectedOneByOne(String module) {
        noClasses()
                .that()
                .resideInAPackage(module)
                .should()
                .dependOnClassesThat()
                .haveFullyQualifiedName("org.springframework.beans.factory.annotation.Value")
                .check(classes);
    }

    /**
     * These methods of MyBatis-Plus open a session of their own, whose exceptions Spring does not translate. An outage
     * would then be answered with a 500 and not with a 503.
     */
    @ParameterizedTest
    @ValueSource(strings = {SELLING, ORDERING})
    void noStatementBypassesSpringsSession(String module) {
        noClasses()
                .that()
                .resideInAPackage(module)
                .should()
                .callMethodWhere(describe(
                        "opens a session of its own",
                        call -> OWN_SESSION
                                .matcher(call.getTarget().getFullName())
                                .find()))
                .check(classes);
    }

    private void forbid(String module, String... packages) {
        noClasses()
                .that()
                .resideInAPackage(module)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(packages)
                .check(classes);
    }

    private void confine(String module, String allowed, String... packages) {
        noClasses()
                .that()
                .resideInAPackage(module)
                .and()
                .resideOutsideOfPackage(allowed)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(packages)
                .check(classes);
    }
}
