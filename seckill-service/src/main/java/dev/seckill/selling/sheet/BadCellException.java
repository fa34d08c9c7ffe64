package dev.seckill.selling.sheet;

/** Says why a cell cannot be read. The message continues a sentence that starts with the cell's text. */
final class BadCellException extends RuntimeException {

    BadCellException(String complaint) {
        super(complaint, null, false, false);
    }
}
