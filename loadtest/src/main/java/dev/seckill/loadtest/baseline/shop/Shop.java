package dev.seckill.loadtest.baseline.shop;

import static java.util.Objects.requireNonNull;

import com.nimbusds.jose.JOSEException;
import dev.seckill.launcher.process.Loopback;
import dev.seckill.loadtest.baseline.Answer;
import dev.seckill.loadtest.baseline.BuyerTokens;
import io.lettuce.core.RedisClient;
import io.lettuce.core.api.sync.RedisCommands;
import java.sql.SQLException;
import java.sql.SQLIntegrityConstraintViolationException;
import java.sql.SQLTransientException;
import java.util.EnumMap;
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

/** A server that takes Seckill's claim call, and sells each sale by the technique that it was opened with. */
public final class Shop {
    public static final String ORDERS_TABLE = ShopDatabase.SCHEMA + ".orders";

    private final Scheduler threads = Schedulers.fromExecutor(Executors.newVirtualThreadPerTaskExecutor());
    private final Map<Technique, Till> tills = new EnumMap<>(Technique.class);
    private final Map<String, Till> sales = new ConcurrentHashMap<>();
    private final BuyerTokens tokens = new BuyerTokens();
    private final ShopDatabase database;

    private Shop(String redisUrl, String mysqlUrl) throws SQLException, JOSEException {
        database = new ShopDatabase(mysqlUrl);
        RedisClient client = RedisClient.create(redisUrl);
        RedisCommands<String, String> redis = client.connect().sync();
        Config redisson = new Config();
        redisson.useSingleServer().setAddress(redisUrl);
        MysqlTills mysql = new MysqlTills(database);
        Shelves shelves = new Shelves(redis);
        for (Technique technique : Technique.values()) {
            Till till = switch (technique) {
                case GUARDED_UPDATE -> mysql.guardedUpdate();
                case SELECT_FOR_UPDATE -> mysql.selectForUpdate();
                case VERSION_CHECK -> mysql.versionCheck();
                case READ_THEN_WRITE -> mysql.readThenWrite();
                case DECR -> new ShelfTill(shelves.decr(), redis, database);
                case WATCH_MULTI -> new ShelfTill(shelves.watchMulti(client), redis, database);
                case LIST_POP -> new ShelfTill(shelves.listPop(), redis, database);
                case SET_NX_LOCK -> new ShelfTill(shelves.setNxLock(), redis, database);
                case REDISSON_LOCK -> new ShelfTill(shelves.redissonLock(Redisson.create(redisson)), redis, database);
                case LUA_STREAM -> new StreamTill(client, redis, database);
            };
            tills.put(technique, till);
        }
    }

    /** Takes the port, Redis's URL and MySQL's. */
    public static void main(String[] args) throws SQLException, JOSEException {
        new Shop(args[1], args[2]).serve(Integer.parseInt(args[0]));
    }

    private void serve(int port) {
        HttpServer.create()
                .host(Loopback.HOST)
                .port(port)
                .route(routes -> routes.post(
                                "/api/v1/sales/{sale}/claims",
                                (request, response) -> reply(response, () -> sell(request)))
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
        Till till = sales.get(saleId);
        if (till == null) {
            return Answer.SALE_NOT_FOUND;
        }
        Optional<String> buyer = tokens.buyerOf(request.requestHeaders().get("Authorization"));
        if (buyer.isEmpty()) {
            return Answer.UNAUTHENTICATED;
        }
        try {
            return till.sell(Purchase.attempt(saleId, buyer.get()));
        } catch (SQLIntegrityConstraintViolationException secondOrder) {
            return Answer.ALREADY_PURCHASED;
        } catch (SQLTransientException busy) {
            return Answer.UNAVAILABLE;
        }
    }

    private Answer open(HttpServerRequest request) throws SQLException {
        String saleId = part(request, "sale");
        int stock = Integer.parseInt(part(request, "stock"));
        Till till = requireNonNull(tills.get(Technique.valueOf(part(request, "technique"))));
        database.use(sql -> sql.update("INSERT INTO sales VALUES (?, ?, 0)", saleId, stock));
        till.open(saleId, stock);
        sales.put(saleId, till);
        return Answer.ACCEPTED;
    }

    private Answer close(HttpServerRequest request) {
        String saleId = part(request, "sale");
        Till till = sales.remove(saleId);
        if (till == null) {
            return Answer.SALE_NOT_FOUND;
        }
        till.close(saleId);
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

    private static String part(HttpServerRequest request, String name) {
        return requireNonNull(request.param(name));
    }
}
