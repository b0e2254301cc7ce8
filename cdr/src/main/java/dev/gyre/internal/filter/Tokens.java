package dev.gyre.internal.filter;

import dev.gyre.internal.filter.Token.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An expression split into tokens, and a cursor over them. */
final class Tokens {
    private static final int MAX_LENGTH = 16_384;

    private static final List<Rule> RULES = List.of(
            new Rule(Kind.WORD, Pattern.compile("[A-Za-z_]\\w*+")),
            new Rule(Kind.INTEGER, Pattern.compile("[+-]?(0[xX]\\p{XDigit}++|\\d++)(?![\\w.])")),
            new Rule(Kind.REAL, Pattern.compile("[+-]?(\\d++\\.?+\\d*+|\\.\\d++)([eE][+-]?\\d++)?(?![\\w.])")),
            new Rule(Kind.PARAMETER, Pattern.compile("%\\d{1,2}(?!\\w)")),
            new Rule(Kind.SYMBOL, Pattern.compile("<>|[<>!]=|[=<>().\\[\\]]")));

    private final String expression;
    private final List<Token> tokens = new ArrayList<>();
    private int next;

    private record Rule(Kind kind, Pattern pattern) {}

    Tokens(String expression) {
        if (expression.length() > MAX_LENGTH) {
            throw Token.errorAt(MAX_LENGTH, "it is longer than " + MAX_LENGTH + " characters");
        }
        this.expression = expression;
        for (int at = 0; at < expression.length(); ) {
            char c = expression.charAt(at);
            if (Character.isWhitespace(c)) {
                at++;
            } else { // The specification lets a string open with a left quote.
                at = c == '\'' || c == '`' ? addString(at) : addByRule(at);
            }
        }
        tokens.add(new Token(Kind.END, "", expression.length()));
    }

    private int addString(int start) {
        int end = expression.indexOf('\'', start + 1);
        while (end >= 0 && expression.startsWith("''", end)) {
            end = expression.indexOf('\'', end + 2);
        }
        if (end < 0) {
            throw Token.errorAt(start, "the string has no closing quote");
        }
        tokens.add(new Token(Kind.STRING, expression.substring(start + 1, end).replace("''", "'"), start));
        return end + 1;
    }

    private int addByRule(int start) {
        for (Rule rule : RULES) {
            Matcher matcher = rule.pattern().matcher(expression).region(start, expression.length());
            if (matcher.lookingAt()) {
                tokens.add(new Token(rule.kind(), matcher.group(), start));
                return matcher.end();
            }
        }
        int c = expression.codePointAt(start);
        String cause = switch (c) {
            case '%' -> "parameters are %0 to %99";
            case '"' -> "strings take single quotes";
            default -> Character.isDigit(c) ? "malformed number" : "unexpected '" + Character.toString(c) + "'";
        };
        throw Token.errorAt(start, cause);
    }

    /** The token that is this many after the next one. The end repeats for ever. */
    Token peek(int ahead) {
        return tokens.get(Math.min(next + ahead, tokens.size() - 1));
    }

    Token take() {
        Token token = peek(0);
        next++;
        return token;
    }

    Token take(Kind kind, String description) {
        if (peek(0).kind() != kind) {
            throw peek(0).unexpected(description);
        }
        return take();
    }

    /** Takes the next token if it is this keyword or symbol. */
    boolean accept(String spelling) {
        boolean found = peek(0).is(spelling);
        if (found) {
            next++;
        }
        return found;
    }

    void expect(String spelling) {
        if (!accept(spelling)) {
            throw peek(0).unexpected("'" + spelling + "'");
        }
    }
}
