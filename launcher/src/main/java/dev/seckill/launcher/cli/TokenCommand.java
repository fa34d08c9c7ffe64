package dev.seckill.launcher.cli;

import dev.seckill.launcher.stack.Tokens;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "token", description = "Print a token that is good for a day.")
final class TokenCommand extends StackCommand implements Runnable {

    private static final int BUYER_ID_LENGTH_MAX = 128;

    @Option(names = "--buyer", paramLabel = "ID", description = "For this buyer.")
    private @Nullable String buyer;

    @Option(
            names = "--admin",
            description = "For an operator, with the scope seckill:admin unless --scope names others.")
    private boolean admin;

    @Option(names = "--read-only", description = "For an operator with only the scope seckill:read.")
    private boolean readOnly;

    @Option(names = "--scope", paramLabel = "SCOPE", description = "A scope for the token to hold.")
    private String[] scopes = {};

    @Option(names = "--shadow", description = "For the shadow lane; send it with X-Pressure-Test: true.")
    private boolean shadow;

    @Option(names = "--env", description = "Sign with the keys in the environment, and not with the local stack's.")
    private boolean fromEnvironment;

    @Override
    public void run() {
        boolean operator = admin || readOnly;
        if (operator == (buyer != null)) {
            throw usageError("Give either --buyer ID, or --admin or --read-only");
        }
        out().println(buyer == null ? operatorToken() : buyerToken(buyer));
    }

    private String buyerToken(String id) {
        if (id.isEmpty() || id.codePointCount(0, id.length()) > BUYER_ID_LENGTH_MAX) {
            throw usageError("--buyer must have 1 to " + BUYER_ID_LENGTH_MAX + " characters");
        }
        Tokens tokens = tokens();
        return shadow ? tokens.shadowBuyer(id, scopes) : tokens.buyer(id, scopes);
    }

    private String operatorToken() {
        if (readOnly && scopes.length > 0) {
            throw usageError("--read-only takes no --scope");
        }
        String[] granted =
                scopes.length > 0 ? scopes : new String[] {readOnly ? Tokens.READ_SCOPE : Tokens.ADMIN_SCOPE};
        Tokens tokens = tokens();
        return shadow ? tokens.shadowOperator(granted) : tokens.operator(granted);
    }

    private Tokens tokens() {
        return fromEnvironment ? Tokens.from(System.getenv()) : stack().tokens();
    }
}
