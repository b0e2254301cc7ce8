package dev.gyre.internal.typegen.idl;

import dev.gyre.internal.typegen.model.Limits;
import dev.gyre.internal.typegen.model.Location;
import dev.gyre.internal.typegen.model.Notes;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.Token;

/**
 * Reads the annotations that RTI and XTypes 1.0 write in a comment after a declaration, as in {@code long id; //@key}.
 * Each is put before its declaration in today's form. Any other comment that begins with an at sign stays a comment.
 */
final class CommentAnnotations {
    private static final Pattern FORM = Pattern.compile("([\\w-]++)\\s*+(?:\\(([^()]*+)\\))?\\s*+(.*)", Pattern.DOTALL);

    /** RTI applies these from a line of their own. Any other there is more likely a prefix that was commented out. */
    private static final Set<String> FROM_ANY_LINE = Set.of("key", "id", "optional", "extensibility");

    /** Those whose value may follow without brackets, as in {@code //@ID 20}. */
    private static final Set<String> WITH_BARE_VALUE = Set.of("id", "extensibility", "autoid", "bitbound");

    private static final long MAX_STEPS = 20L * Limits.TOKENS;

    private final List<Token> tokens;
    private final Notes notes;

    /** Where the last annotation went, which holds for as long as no other token is added. */
    private int insertAt;

    private int sizeAfterInsert = -1;

    /** How many tokens have been searched or moved, which only malformed or absurd input makes large. */
    private long steps;

    /** The tokens are those read so far, and are added to. */
    CommentAnnotations(List<Token> tokens, Notes notes) {
        this.tokens = tokens;
        this.notes = notes;
    }

    void read(Token comment) {
        if (!comment.getText().startsWith("//@")) {
            return;
        }
        for (String part : comment.getText().substring("//@".length()).split("//@", -1)) {
            Matcher form = FORM.matcher(part.replaceFirst("//.*", "").strip());
            if (!form.matches()) {
                return;
            }
            String name = AnnotationNames.canonical(form.group(1));
            if (AnnotationNames.hasNoEffect(name)) {
                notes.add(Location.of(comment), AnnotationNames.ignored("//@" + form.group(1)));
            } else if (AnnotationNames.hasEffect(name)) {
                apply(comment, name, form);
            }
            if (name.startsWith("copy")) {
                return; // The rest of the line is text in another language.
            }
        }
    }

    private void apply(Token comment, String name, Matcher form) {
        Location at = Location.of(comment);
        String written = "//@" + form.group(1);
        String value = form.group(2);
        String remark = form.group(3);
        if (value == null && (WITH_BARE_VALUE.contains(name) || remark.matches("(?i)true|false"))) {
            value = remark.split("\\s", 2)[0];
            remark = remark.substring(value.length());
        }
        boolean followsCode = !tokens.isEmpty() && isOnLineOf(comment, tokens.get(tokens.size() - 1));
        boolean isAnnotation =
                FROM_ANY_LINE.contains(name) ? followsCode || !isCode(remark) : followsCode && remark.isEmpty();
        if (isAnnotation && tokens.size() != sizeAfterInsert) {
            insertAt = startOfDeclaration();
        }
        if (!isAnnotation || (insertAt < 0 && !FROM_ANY_LINE.contains(name))) {
            notes.add(
                    at,
                    written + " is taken for a comment: to apply it, write @" + form.group(1)
                            + " before a declaration");
            return;
        }

        if (insertAt < 0) {
            throw at.error(written + " must follow the declaration that it annotates");
        }
        if (!followsCode) {
            notes.add(at, written + " on a line of its own applies to the declaration before it");
        }
        String prefix =
                "@" + form.group(1).replace('-', '_') + (value == null || value.isEmpty() ? "" : "(" + value + ")");
        List<Token> placed = Preprocessor.lex(prefix).stream()
                .map(token -> Preprocessor.placed(token, comment))
                .toList();
        steps += tokens.size() - insertAt;
        if (steps > MAX_STEPS) {
            throw at.error("too many comment annotations apply to one declaration");
        }
        tokens.addAll(insertAt, placed);
        sizeAfterInsert = tokens.size();
    }

    /** Whether what follows an annotation is a declaration that was commented out with it. */
    private static boolean isCode(String remark) {
        return remark.startsWith("@") || remark.contains(";") || remark.matches("(struct|union|enum)\\b.*");
    }

    private static boolean isOnLineOf(Token comment, Token token) {
        return token.getLine() == comment.getLine() && token.getInputStream().equals(comment.getInputStream());
    }

    /** The position of the first token of the declaration or literal that was read last, or -1. */
    private int startOfDeclaration() {
        int end = tokens.size() - 1;
        boolean isEnded = end >= 0 && List.of(";", "}").contains(tokens.get(end).getText());
        if (end >= 0 && List.of(";", ",").contains(tokens.get(end).getText())) {
            end--;
        }
        int depth = 0;
        int afterComma = -1;
        int start = end;
        for (; start >= 0; start--) {
            String text = tokens.get(start).getText();
            if (depth == 0 && (text.equals(";") || text.equals("{"))) {
                break;
            }
            depth += text.equals("}") || text.equals(")") ? 1 : text.equals("{") || text.equals("(") ? -1 : 0;
            if (depth == 0 && text.equals(",") && afterComma < 0) {
                afterComma = start + 1;
            }
        }
        steps += end - start;
        if (start == end) {
            return -1;
        }
        return !isEnded && afterComma >= 0 && opensLiterals(start) ? afterComma : start + 1;
    }

    private boolean opensLiterals(int brace) {
        return tokens.subList(Math.max(0, brace - 2), Math.max(0, brace)).stream()
                .anyMatch(token ->
                        token.getText().equals("enum") || token.getText().equals("bitmask"));
    }
}
