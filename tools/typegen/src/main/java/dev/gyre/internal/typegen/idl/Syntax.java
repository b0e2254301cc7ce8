package dev.gyre.internal.typegen.idl;

import dev.gyre.internal.typegen.model.Limits;
import dev.gyre.internal.typegen.model.Location;
import dev.gyre.internal.typegen.model.SourceText;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.BaseErrorListener;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ListTokenSource;
import org.antlr.v4.runtime.NoViableAltException;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Recognizer;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.IntervalSet;
import org.jspecify.annotations.Nullable;

/** Parses tokens, and stops at the first mistake with a message that names it. */
final class Syntax extends BaseErrorListener {
    /** The parts of IDL that Gyre lacks. They are not keywords here, because they make good names for members. */
    static final Set<String> UNSUPPORTED = Set.of(
            "abstract",
            "any",
            "bitset",
            "component",
            "connector",
            "custom",
            "eventtype",
            "exception",
            "fixed",
            "home",
            "import",
            "interface",
            "local",
            "map",
            "native",
            "Object",
            "porttype",
            "typeid",
            "typeprefix",
            "ValueBase",
            "valuetype",
            "wchar");

    private final List<Token> tokens;

    private Syntax(List<Token> tokens) {
        this.tokens = tokens;
    }

    static IdlParser.SpecificationContext parse(List<Token> tokens) {
        checkBeforeParsing(tokens);
        IdlParser parser = new IdlParser(new CommonTokenStream(new ListTokenSource(tokens)));
        parser.getInterpreter().setPredictionMode(PredictionMode.SLL);
        parser.removeErrorListeners();
        parser.addErrorListener(new Syntax(tokens));
        return parser.specification();
    }

    static Location at(ParserRuleContext node) {
        return Location.of(node.getStart());
    }

    /** A name, without the underscore by which IDL escapes keywords. */
    static String name(Token token) {
        String text = Limits.checkName(token.getText(), Location.of(token));
        return text.length() > 1 && text.charAt(0) == '_' ? text.substring(1) : text;
    }

    /** The parser recurses, so nesting is measured first. */
    private static void checkBeforeParsing(List<Token> tokens) {
        int brackets = 0;
        int templates = 0;
        String previous = "";
        for (Token token : tokens) {
            String text = token.getText();
            switch (text) {
                case "{", "(", "[" -> Limits.checkNesting(++brackets, "brackets", Location.of(token));
                case "}", ")", "]" -> brackets = Math.max(0, brackets - 1);
                case "<" -> Limits.checkNesting(++templates, "templates", Location.of(token));
                case ";" -> templates = 0;
                default -> {
                    String pair = previous.equals("@") ? "@" + text : previous + " " + text;
                    if (pair.equals("long double") || pair.equals("@annotation")) {
                        throw Location.of(token).error("'" + pair + "' is not supported");
                    }
                }
            }
            previous = text;
        }
    }

    @Override
    public void syntaxError(
            Recognizer<?, ?> recognizer,
            Object symbol,
            int line,
            int column,
            String message,
            @Nullable RecognitionException e) {
        Token found = (Token) symbol;
        Token previous = tokens.get(Math.max(0, found.getTokenIndex() - 1));
        Token construct = found.getText().equals("<") ? previous : found;
        IntervalSet expected = ((Parser) recognizer).getExpectedTokens();
        List<String> names = expected.toList().stream()
                .map(type -> type == IdlLexer.NAME
                        ? "a name"
                        : recognizer.getVocabulary().getDisplayName(type))
                .toList();
        if (UNSUPPORTED.contains(construct.getText())
                && (names.contains("'module'") || found.getText().equals("<"))) {
            throw Location.of(construct).error("'" + construct.getText() + "' is not supported");
        }
        if (names.contains("'unsigned'") && Set.of("struct", "union", "enum").contains(found.getText())) {
            throw Location.of(found)
                    .error("'" + found.getText()
                            + "' is not supported here: declare the type in a module and use its name");
        }
        String wanted = e instanceof NoViableAltException ? "" : describe(names);
        throw Location.of(found)
                .error(
                        wanted.isEmpty()
                                ? "did not expect " + SourceText.describe(found)
                                : "expected " + wanted + " but found " + SourceText.describe(found));
    }

    private static String describe(List<String> expected) {
        if (expected.contains("'module'")) {
            return "a declaration";
        }
        if (expected.contains("'unsigned'")) {
            return "a type";
        }
        if (expected.contains("INTEGER")) {
            return "a value";
        }
        if (expected.contains("a name")) {
            return "a name";
        }
        return expected.contains("';'") ? "';'" : expected.stream().limit(4).collect(Collectors.joining(" or "));
    }
}
