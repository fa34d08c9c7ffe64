package dev.seckill.loadtest.baseline.shop;

import static java.util.Objects.requireNonNull;

import com.nimbusds.jose.JOSEException;
import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.EmptyWebhookSecretException;
import dev.seckill.launcher.process.Loopback;
import dev.seckill.loadtest.baseline.Answer;
import dev.seckill.loadtest.baseline.BuyerTokens;
import io.lettuce.core.RedisClient;
import io.lettuce.core.api.sync.RedisCommands;
import java.net.http.HttpHeaders;
import java.sql.SQLException;
import java.sql.SQLIntegrityConstraintViolationException;
import java.sql.SQLTransientException;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import org.redisson.Redisson;
import org.redisson.config.Config;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;
import reactor.netty.http.server.HttpServer;
import reactor.netty.http.server.HttpServerRequest;
import reactor.netty.http.server.HttpServerResponse;

/** A server that takes Seckill's claim and payment calls, and sells each sale by the technique that it was opened with. */
public final class Shop {
    public static final String ORDERS_TABLE = ShopDatabase.SCHEMA + ".orders";
    public static final String WEBHOOK_SECRET_VARIABLE = "SECKILL_WEBHOOK_SECRET";

    private final Scheduler threads = Schedulers.fromExecutor(Executors.newVirtualThreadPerTaskExecutor());
    private final Map<Technique, SellingStrategy> strategies = new EnumMap<>(Technique.class);
    private final Map<String, SellingStrategy> sales = new ConcurrentHashMap<>();
    private final BuyerTokens tokens = new BuyerTokens();
    private final ShopDatabase database;
    private final Payments payments;

    private Shop(String redisUrl, String mysqlUrl) throws SQLException, JOSEException, EmptyWebhookSecretException {
        database = new ShopDatabase(mysqlUrl);
        payments = new Payments(database, new Webhook(requireNonNull(System.getenv(WEBHOOK_SECRET_VARIABLE))));
        RedisClient client = RedisClient.create(redisUrl);
        RedisCommands<String, String> redis = client.connect().sync();
        Config redisson = new Config();
        redisson.useSingleServer().setAddress(redisUrl);
        MysqlStrategies mysql = new MysqlStrategies(database);
        RedisStocks redisStocks = new RedisStocks(redis);
        for (Technique technique : Technique.values()) {
            SellingStrategy strategy = switch (technique) {
                case GUARDED_UPDATE -> mysql.guardedUpdate();
                case SELECT_FOR_UPDATE -> mysql.selectForUpdate();
                case VERSION_CHECK -> mysql.versionCheck();
                case READ_THEN_WRITE -> mysql.readThenWrite();
                case DECR -> new RedisStockStrategy(redisStocks.decr(), redis, database);
                case WATCH_MULTI -> new RedisStockStrategy(redisStocks.watchMulti(client), redis, database);
                case LIST_POP -> new RedisStockStrategy(redisStocks.listPop(), redis, database);
                case SET_NX_LOCK -> new RedisStockStrategy(redisStocks.setNxLock(), redis, database);
                case REDISSON_LOCK ->
                    new RedisStockStrategy(redisStocks.redissonLock(Redisson.create(redisson)), redis, database);
                case LUA_STREAM -> new LuaStreamStrategy(client, redis, database);
            };
            strategies.put(technique, strategy);
        }
    }

    /** The arguments are the port, the URL of Redis and the URL of MySQL. */
    public static void main(String[] args) throws SQLException, JOSEException, EmptyWebhookSecretException {
        new Shop(args[1], args[2]).serve(Integer.parseInt(args[0]));
    }

    private void serve(int port) {
        HttpServer.create()
                .host(Loopback.HOST)
                .port(port)
                .route(routes -> routes.post(
                                "/api/v1/sales/{sale}/claims",
                                (request, response) -> reply(response, () -> sell(request)))
                        .post(
                                "/api/v1/payments/webhook",
                                (request, response) -> request.receive()
                                        .aggregate()
                                        .asString()
                                        .defaultIfEmpty("")
                                        .flatMap(body ->
                                                reply(response, () -> payments.record(body, headersOf(request)))))
                        .put(
                                "/sales/{sale}/{technique}/{stock}",
                                (request, response) -> reply(response, () -> open(request)))
                        .delete("/sales/{sale}", (request, response) -> reply(response, () -> close(request))))
                .bindNow()
                .onDispose()
                .block();
    }

    private Answer sell(HttpServerRequest request) throws SQLException, InterruptedException {
        String saleId = part(request, "sale");
        SellingStrategy strategy = sales.get(saleId);
        if (strategy == null) {
            return Answer.SALE_NOT_FOUND;
        }
        Optional<String> buyer = tokens.buyerOf(request.requestHeaders().get("Authorization"));
        if (buyer.isEmpty()) {
            return Answer.UNAUTHENTICATED;
        }
        try {
            return strategy.sell(Purchase.attempt(saleId, buyer.get()));
        } catch (SQLIntegrityConstraintViolationException secondOrder) {
            return Answer.ALREADY_PURCHASED;
        } catch (SQLTransientException busy) {
            return Answer.UNAVAILABLE;
        }
    }

    private Answer open(HttpServerRequest request) throws SQLException {
        String saleId = part(request, "sale");
        int stock = Integer.parseInt(part(request, "stock"));
        SellingStrategy strategy = requireNonNull(strategies.get(Technique.valueOf(part(request, "technique"))));
        database.use(sql -> sql.update("INSERT INTO sales VALUES (?, ?, 0)", saleId, stock));
        strategy.open(saleId, stock);
        sales.put(saleId, strategy);
        return Answer.ACCEPTED;
    }

    private Answer close(HttpServerRequest request) {
        String saleId = part(request, "sale");
        SellingStrategy strategy = sales.remove(saleId);
        if (strategy == null) {
            return Answer.SALE_NOT_FOUND;
        }
        strategy.close(saleId);
        return Answer.ACCEPTED;
    }

    private Mono<Void> reply(HttpServerResponse response, Callable<Answer> work) {
        return Mono.fromCallable(work)
                .subscribeOn(threads)
                .doOnError(Throwable::printStackTrace)
                .flatMap(answer -> response.status(answer.status())
                        .header("Content-Type", Answer.MEDIA_TYPE)
                        .sendString(Mono.just(answer.body()))
                        .then());
    }

    private static HttpHeaders headersOf(HttpServerRequest request) {
        Map<String, List<String>> headers = new HashMap<>();
        request.requestHeaders()
                .forEach(header -> headers.put(header.getKey().toLowerCase(Locale.ROOT), List.of(header.getValue())));
        return HttpHeaders.of(headers, (name, value) -> true);
    }

    private static String part(HttpServerRequest request, String name) {
        return requireNonNull(request.param(name));
    }
}
