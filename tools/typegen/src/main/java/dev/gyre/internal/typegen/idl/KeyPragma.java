package dev.gyre.internal.typegen.idl;

import dev.gyre.internal.typegen.model.Limits;
import dev.gyre.internal.typegen.model.Location;
import java.util.List;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/**
 * OpenSplice's {@code #pragma keylist Type a b.c}, or OpenDDS's {@code #pragma DCPS_DATA_KEY "Type a"}.
 *
 * @param after the token before it, which tells the module that it is in
 * @param isWholeKey whether it lists all the type's keys, as a keylist does
 */
record KeyPragma(Location at, @Nullable Token after, String text, boolean isWholeKey, String type, List<String> paths) {
    /** Takes the tokens that follow {@code #pragma}. */
    static KeyPragma parse(List<Token> words, Location at, @Nullable Token after) {
        String text = words.stream()
                .map(Token::getText)
                .collect(Collectors.joining(" "))
                .replaceAll(" ?\\. ?", ".");
        String kind = words.get(0).getText();
        // A space before '::' is within a name, unless that is the first.
        String operands =
                text.substring(kind.length()).replaceAll("[\",;]", " ").strip().replaceAll(" ?:: ?", "::");
        List<String> names = List.of(operands.split("\\s+"));
        Limits.checkCount(names.size(), "keys", at);
        if (operands.isEmpty()) {
            throw at.error("#pragma " + kind + " needs the name of a type");
        }
        if (operands.contains("[")) {
            throw at.error("an element of an array cannot be a key: name the whole array");
        }
        return new KeyPragma(
                at, after, "#pragma " + text, kind.equals("keylist"), names.get(0), names.subList(1, names.size()));
    }

    /** The position of the token before it, once the tokens have been parsed. */
    int position() {
        return after == null ? -1 : after.getTokenIndex();
    }
}
