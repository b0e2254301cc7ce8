package dev.gyre.internal.typegen.idl;

import dev.gyre.internal.typegen.idl.IdlParser.DeclarationContext;
import dev.gyre.internal.typegen.idl.IdlParser.IdentifierContext;
import dev.gyre.internal.typegen.idl.IdlParser.TypedefContext;
import dev.gyre.internal.typegen.model.Limits;
import dev.gyre.internal.typegen.model.Location;
import dev.gyre.internal.typegen.model.SourceText;
import java.nio.file.Path;
import java.util.ArrayList;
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
            "any",
            "component",
            "connector",
            "custom",
            "eventtype",
            "fixed",
            "home",
            "import",
            "native",
            "Object",
            "porttype",
            "typeid",
            "typeprefix",
            "ValueBase",
            "valuetype");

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

    /** A file's tokens as they stand, without its comments. */
    static List<String> words(Path file) {
        IdlLexer lexer = new IdlLexer(SourceText.read(file));
        List<String> words = new ArrayList<>();
        // What follows a comment that is never closed is not read, and searching it again and again would be slow.
        for (Token token = lexer.nextToken();
                token.getType() != Token.EOF && token.getType() != IdlLexer.OPEN_COMMENT;
                token = lexer.nextToken()) {
            if (token.getType() != IdlLexer.LINE_COMMENT && token.getType() != IdlLexer.DIRECTIVE) {
                words.add(token.getText());
            }
        }
        return words;
    }

    static Location at(ParserRuleContext node) {
        return Location.of(node.getStart());
    }

    /** A name, without the underscore by which IDL escapes keywords. */
    static String name(Token token) {
        String text = Limits.checkName(token.getText(), Location.of(token));
        return text.length() > 1 && text.charAt(0) == '_' ? text.substring(1) : text;
    }

    /** The name of a declared type. One that has none takes that of its typedef. */
    static Token identifier(DeclarationContext declaration) {
        IdentifierContext own =
                declaration.getRuleContext(ParserRuleContext.class, 0).getRuleContext(IdentifierContext.class, 0);
        if (own != null) {
            return own.getStart();
        }
        if (declaration.getParent() instanceof TypedefContext typedef
                && typedef.declarator(0).expression().isEmpty()) {
            return typedef.declarator(0).getStart();
        }
        throw at(declaration).error("the " + declaration.getStart().getText() + " needs a name");
    }

    /** The parser recurses, so nesting is measured first. */
    private static void checkBeforeParsing(List<Token> tokens) {
        int brackets = 0;
        int templates = 0;

        for (Token token : tokens) {
            String text = token.getText();
            switch (text) {
                case "{", "(", "[" -> Limits.checkNesting(++brackets, "brackets", Location.of(token));
                case "}", ")", "]" -> brackets = Math.max(0, brackets - 1);
                case "<" -> Limits.checkNesting(++templates, "templates", Location.of(token));
                case ";" -> templates = 0;
                default -> {}
            }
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
                && (names.contains("'typedef'") || found.getText().equals("<"))) {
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
        if (expected.contains("'typedef'")) {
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
