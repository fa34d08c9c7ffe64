package dev.seckill.common.web;

import dev.seckill.common.problem.Code;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.problem.ProblemException;
import dev.seckill.common.problem.StoreUnavailable;
import jakarta.servlet.http.HttpServletResponse;
import org.apache.tomcat.util.http.InvalidParameterException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.ResponseEntity;
import org.springframework.web.ErrorResponse;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;

/** Turns whatever ends a request early into a problem. */
@RestControllerAdvice
public class ProblemReplies {
    private static final Logger log = LoggerFactory.getLogger(ProblemReplies.class);

    private static ResponseEntity<byte[]> reply(Problem problem) {
        return ResponseEntity.status(problem.code().status())
                .headers(headers -> headers.setAll(problem.headers()))
                .body(problem.body());
    }

    @ExceptionHandler
    ResponseEntity<byte[]> handle(Exception exception, HttpServletResponse response) throws Exception {
        if (response.isCommitted()) {
            // The server then breaks the connection off, so that half of an export cannot pass for all of it.
            throw exception;
        }
        response.reset();
        return reply(
                switch (exception) {
                    case ProblemException e -> e.problem();
                    case StoreUnavailable e -> e.problem();
                    case InvalidParameterException ignored -> Problem.invalid("query", "is not validly encoded");
                    case ErrorResponse e
                    when e.getStatusCode().is4xxClientError() ->
                        Problem.of(
                                switch (e.getStatusCode().value()) {
                                    case 404 -> Code.NOT_FOUND;
                                    case 405 -> Code.METHOD_NOT_ALLOWED;
                                    default -> Code.INVALID_REQUEST;
                                },
                                String.valueOf(e.getBody().getDetail()));
                    default -> {
                        log.error("A request failed", exception);
                        yield Problem.of(Code.INTERNAL_ERROR);
                    }
                });
    }
}
