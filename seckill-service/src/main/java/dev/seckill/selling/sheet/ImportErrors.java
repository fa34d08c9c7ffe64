package dev.seckill.selling.sheet;

import static java.util.stream.Collectors.joining;

import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.problem.ProblemException;
import java.util.List;
import java.util.Map;

/** Builds the problem that lists the errors of a refused file. */
final class ImportErrors {

    static final int LISTED_MAX = 100;
    private static final int IN_DETAIL_MAX = 5;

    private ImportErrors() {}

    static ProblemException of(List<SheetRow.Remark> errors) {
        String detail = errors.stream()
                .limit(IN_DETAIL_MAX)
                .map(Object::toString)
                .collect(joining(" ", "Nothing was imported. See ", ""));
        return new Problem(
                        ErrorCode.INVALID_REQUEST,
                        detail,
                        Map.of(
                                "field",
                                "body",
                                "lines",
                                errors.stream().limit(LISTED_MAX).toList()))
                .toException();
    }
}
