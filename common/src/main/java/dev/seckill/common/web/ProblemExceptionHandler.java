package dev.seckill.common.web;

import dev.seckill.common.order.ClientReply;
import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.problem.ProblemException;
import dev.seckill.common.problem.StoreUnavailableException;
import jakarta.servlet.http.HttpServletResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.tomcat.util.http.InvalidParameterException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.ResponseEntity;
import org.springframework.web.ErrorResponse;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;

/** Turns every exception of a controller into an RFC 9457 problem. */
@RestControllerAdvice
public class ProblemExceptionHandler {
    private static final Logger log = LoggerFactory.getLogger(ProblemExceptionHandler.class);

    private static ResponseEntity<byte[]> reply(Problem problem) {
        return ResponseEntity.status(problem.code().status())
                .headers(headers -> headers.setAll(problem.headers()))
                .body(problem.body());
    }

    @ExceptionHandler
    ResponseEntity<byte[]> handle(Exception exception, HttpServletResponse response) throws Exception {
        if (response.isCommitted()) {
            // Rethrowing makes the server abort the connection, so that a client cannot mistake half of an export for
            // all of it.
            throw exception;
        }
        response.reset();
        return reply(problemOf(exception));
    }

    /** Answers each request of a batch, so that one that fails costs the others nothing. */
    public static <R> ClientReply.Batch answerEach(List<R> requests, Function<R, ClientReply> answer) {
        List<ClientReply> replies = new ArrayList<>(requests.size());
        for (R request : requests) {
            try {
                replies.add(answer.apply(request));
            } catch (RuntimeException e) {
                replies.add(ClientReply.of(problemOf(e)));
            }
        }
        return new ClientReply.Batch(replies);
    }

    private static Problem problemOf(Exception exception) {
        return switch (exception) {
            case ProblemException e -> e.problem();
            case StoreUnavailableException e when !e.isBug() -> e.problem();
            case InvalidParameterException ignored -> Problem.invalid("query", "is not validly encoded");
            case ErrorResponse e
            when e.getStatusCode().is4xxClientError() ->
                Problem.of(
                        switch (e.getStatusCode().value()) {
                            case 404 -> ErrorCode.NOT_FOUND;
                            case 405 -> ErrorCode.METHOD_NOT_ALLOWED;
                            default -> ErrorCode.INVALID_REQUEST;
                        },
                        String.valueOf(e.getBody().getDetail()));
            default -> {
                log.error("A request failed", exception);
                yield Problem.of(ErrorCode.INTERNAL_ERROR);
            }
        };
    }
}
