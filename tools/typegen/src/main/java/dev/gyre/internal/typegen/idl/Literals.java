package dev.gyre.internal.typegen.idl;

import dev.gyre.internal.typegen.model.Location;
import dev.gyre.internal.typegen.model.Values;
import java.math.BigInteger;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.Token;

/** The values of IDL's literals. */
final class Literals {
    private static final int MAX_DIGITS = 64;
    private static final Pattern ESCAPE =
            Pattern.compile("\\\\(?:([0-7]{1,3})|(x\\p{XDigit}{1,2}|u\\p{XDigit}{1,4})|(.))");
    private static final String ESCAPED = "ntvbrfa\\?'\"";
    private static final String UNESCAPED = "\n\t\013\b\r\f\007\\?'\"";

    private Literals() {}

    static BigInteger integer(Token token) {
        String text = token.getText();
        if (text.length() > MAX_DIGITS) {
            throw Location.of(token).error("the number is too large");
        }
        if (text.matches("0[xX].*")) {
            return new BigInteger(text.substring(2), 16);
        }
        if (text.matches("0.*[89].*")) {
            throw Location.of(token).error(text + " starts with 0, so it is octal and cannot have an 8 or a 9");
        }
        return new BigInteger(text, text.startsWith("0") ? 8 : 10);
    }

    static char character(Token token) {
        String text = text(token);
        if (text.length() != 1) {
            throw Location.of(token).error("single quotes must hold one character");
        }
        return text.charAt(0);
    }

    static String text(Token token) {
        Location at = Location.of(token);
        String quoted = Values.checkDecoded(token.getText(), at);
        String body = quoted.substring(quoted.startsWith("L") ? 2 : 1, quoted.length() - 1);
        return ESCAPE.matcher(body)
                .replaceAll(escape -> Matcher.quoteReplacement(String.valueOf(unescape(escape, at))));
    }

    private static char unescape(MatchResult escape, Location at) {
        if (escape.group(1) != null) {
            return (char) Integer.parseInt(escape.group(1), 8);
        }
        if (escape.group(2) != null) {
            return (char) Integer.parseInt(escape.group(2).substring(1), 16);
        }
        int index = ESCAPED.indexOf(escape.group(3));
        if (index < 0) {
            throw at.error(escape.group() + " is not an escape sequence");
        }
        return UNESCAPED.charAt(index);
    }
}
