package dev.seckill.gateway.door;

import dev.seckill.common.problem.ProblemException;
import dev.seckill.common.request.JsonBody;
import dev.seckill.gateway.admission.Verdict;
import dev.seckill.gateway.identity.ShadowSettings;
import dev.seckill.gateway.reply.Cors;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.util.ReferenceCountUtil;

/**
 * Refuses claims straight behind one connection's HTTP decoder, because Reactor's work for a request costs more than
 * the five layers do. It takes only plain requests. Any other goes on, and meets the same layers at the front door.
 */
@SuppressWarnings(
        "FutureReturnValueIgnored") // A write that fails is reported by its promise, or closes the connection.
final class Doorstep extends ChannelDuplexHandler {
    private final ClaimDoor claims;
    private final ShadowSettings shadow;
    private final Cors cors;

    /** Requests that have gone on. A refusal must not overtake their replies. */
    private int unanswered;

    private boolean droppingBody;
    private boolean refused;

    Doorstep(ClaimDoor claims, ShadowSettings shadow, Cors cors) {
        this.claims = claims;
        this.shadow = shadow;
        this.cors = cors;
    }

    @Override
    public void channelRead(ChannelHandlerContext connection, Object message) {
        if (message instanceof HttpRequest request) {
            droppingBody = unanswered == 0 && connection.channel().isWritable() && refuses(connection, request);
            unanswered += droppingBody ? 0 : 1;
        }
        if (!droppingBody) {
            connection.fireChannelRead(message);
            return;
        }
        ReferenceCountUtil.release(message);
        refused = true;
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext connection) {
        if (refused) {
            refused = false;
            connection.flush();
            if (unanswered == 0) {
                // Reactor asks for the next request only when it has answered one.
                connection.read();
            }
        }
        connection.fireChannelReadComplete();
    }

    @Override
    public void write(ChannelHandlerContext connection, Object message, ChannelPromise written) {
        boolean interim =
                message instanceof HttpResponse reply && reply.status().equals(HttpResponseStatus.CONTINUE);
        if (message instanceof LastHttpContent && !interim && unanswered > 0) {
            unanswered--;
        }
        connection.write(message, written);
    }

    private boolean refuses(ChannelHandlerContext connection, HttpRequest request) {
        ClaimPath path = ClaimPath.of(request.uri());
        if (path == null || !isPlain(request)) {
            return false;
        }
        HttpHeaders headers = request.headers();
        Verdict verdict;
        try {
            verdict = claims.judge(
                    shadow.laneOf(headers.getAll(ShadowSettings.HEADER_NAME)), path, connection.channel(), headers);
        } catch (ProblemException beforeAnyLayer) {
            return false;
        }
        if (!(verdict instanceof Verdict.Refusal refusal)) {
            ClaimDoor.remember(connection.channel(), verdict);
            return false;
        }
        FullHttpResponse reply = refusal.reply().message();
        if (cors.isOn()) {
            reply = reply.replace(reply.content());
            cors.addHeaders(headers.get(HttpHeaderNames.ORIGIN), reply.headers()::add);
        }
        connection.write(reply, connection.voidPromise());
        return true;
    }

    private static boolean isPlain(HttpRequest request) {
        return request.decoderResult().isSuccess()
                && request.method().equals(HttpMethod.POST)
                && request.protocolVersion().equals(HttpVersion.HTTP_1_1)
                && HttpUtil.isKeepAlive(request)
                && !request.headers().contains(HttpHeaderNames.EXPECT)
                && !request.headers().contains(HttpHeaderNames.TRANSFER_ENCODING)
                && HttpUtil.getContentLength(request, 0L) <= JsonBody.BYTES_MAX;
    }
}
