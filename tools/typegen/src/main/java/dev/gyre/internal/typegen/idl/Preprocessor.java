package dev.gyre.internal.typegen.idl;

import dev.gyre.internal.typegen.model.Limits;
import dev.gyre.internal.typegen.model.Location;
import dev.gyre.internal.typegen.model.SourceText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.Token;

/** Turns a file and all that it includes into one list of tokens. Each file is included at most once. */
final class Preprocessor {
    private static final Pattern DIRECTIVE = Pattern.compile("#\\s*+(\\w*+)\\s*+(.*)", Pattern.DOTALL);
    private static final Pattern INCLUDED = Pattern.compile("\"([^\"]+)\"|<([^>]+)>");
    private static final Pattern FUNCTION_MACRO = Pattern.compile("\\w++\\(");
    private static final Pattern CONDITION = Pattern.compile("(! )?(?:defined (?:\\( (\\w+) \\)|(\\w+))|(\\d+))");
    private static final Pattern COMMENTED_ANNOTATION =
            Pattern.compile("//@(key|id|optional|extensibility)\\b", Pattern.CASE_INSENSITIVE);

    private final List<Path> includeDirectories;
    private final List<Token> output = new ArrayList<>();
    private final Map<String, List<Token>> macros = new HashMap<>();
    private final Set<Path> included = new HashSet<>();
    private final Set<Path> including = new LinkedHashSet<>();
    private int tokens;

    private Preprocessor(List<Path> includeDirectories) {
        this.includeDirectories = includeDirectories;
    }

    /** The tokens, of which the last is the end of the file. */
    static List<Token> tokens(Path file, List<Path> includeDirectories) {
        Preprocessor preprocessor = new Preprocessor(includeDirectories);
        Token end = preprocessor.read(file, realPath(file, Location.startOf(file)));
        preprocessor.output.add(end);
        return preprocessor.output;
    }

    private Token read(Path file, Path identity) {
        included.add(identity);
        including.add(identity);
        IdlLexer lexer = new IdlLexer(SourceText.read(file));
        Deque<Conditional> conditionals = new ArrayDeque<>();
        Token token = lexer.nextToken();
        for (; token.getType() != Token.EOF; token = lexer.nextToken()) {
            if (token.getType() == IdlLexer.OPEN_COMMENT) {
                throw Location.of(token).error("the comment is never closed");
            } else if (token.getType() == IdlLexer.DIRECTIVE) {
                obey(token, file, conditionals);
            } else if (isActive(conditionals)) {
                emit(token, token, new HashSet<>());
            }
        }
        if (!conditionals.isEmpty()) {
            throw conditionals.peek().at().error("this has no #endif");
        }
        including.remove(identity);
        return token;
    }

    private void emit(Token token, Token use, Set<String> expanding) {
        String text = token.getText();
        if (++tokens > Limits.TOKENS) {
            throw Location.of(use).error("the input has more than " + Limits.TOKENS + " tokens");
        }
        List<Token> replacement = macros.get(text);
        if (token.getType() == IdlLexer.LINE_COMMENT) {
            Matcher annotation = COMMENTED_ANNOTATION.matcher(text);
            if (annotation.lookingAt()) {
                throw Location.of(use)
                        .error("the comment form " + annotation.group() + " is not supported: write @"
                                + annotation.group(1) + " before what it annotates");
            }
        } else if (replacement != null && expanding.add(text)) {
            Limits.checkNesting(expanding.size(), "macros", Location.of(use));
            replacement.forEach(part -> emit(part, use, expanding));
            expanding.remove(text);
        } else {
            CommonToken placed = new CommonToken(use);
            placed.setType(token.getType());
            placed.setText(text);
            output.add(placed);
        }
    }

    private void obey(Token directive, Path file, Deque<Conditional> conditionals) {
        Location at = Location.of(directive);
        Matcher parts = DIRECTIVE.matcher(directive.getText().replace("\\\n", ""));
        if (!parts.matches()) {
            throw at.error("the directive is malformed");
        }
        String name = parts.group(1);
        String rest = parts.group(2);
        switch (name) {
            case "if", "ifdef", "ifndef" -> {
                Limits.checkNesting(conditionals.size() + 1, "conditionals", at);
                boolean outer = isActive(conditionals);
                boolean active = outer && holds(name, rest, at);
                conditionals.push(new Conditional(at, active, active || !outer));
            }
            case "elif", "else", "endif" -> {
                Conditional last = conditionals.poll();
                if (last == null) {
                    throw at.error("#" + name + " has no #if");
                }
                if (!name.equals("endif")) {
                    boolean active = !last.decided() && (name.equals("else") || holds("if", rest, at));
                    conditionals.push(new Conditional(last.at(), active, active || last.decided()));
                }
            }
            default -> {
                if (isActive(conditionals)) {
                    obeyActive(name, rest, file, at);
                }
            }
        }
    }

    private void obeyActive(String name, String rest, Path file, Location at) {
        switch (name) {
            case "include" -> include(rest, file, at);
            case "define" -> {
                if (FUNCTION_MACRO.matcher(rest).lookingAt()) {
                    throw at.error("macros with parameters are not supported");
                }
                List<Token> words = lex(rest);
                macros.put(firstWord(rest, at), words.subList(1, words.size()));
            }
            case "undef" -> macros.remove(firstWord(rest, at));
            case "error" -> throw at.error("#error " + rest.strip());
            case "pragma" -> {
                String pragma = firstWord(rest, at);
                if (!pragma.equals("once") && !pragma.equals("prefix")) {
                    throw at.error("#pragma " + pragma + " is not supported; mark keys with @key");
                }
            }
            default -> throw at.error("#" + name + " is not supported");
        }
    }

    private boolean holds(String directive, String rest, Location at) {
        if (!directive.equals("if")) {
            return macros.containsKey(firstWord(rest, at)) == directive.equals("ifdef");
        }
        Matcher condition =
                CONDITION.matcher(lex(rest).stream().map(Token::getText).collect(Collectors.joining(" ")));
        if (!condition.matches()) {
            throw at.error("#if supports only a number, defined(NAME) and !defined(NAME)");
        }
        boolean value = condition.group(4) != null
                ? !condition.group(4).matches("0+")
                : macros.containsKey(condition.group(condition.group(2) != null ? 2 : 3));
        return value == (condition.group(1) == null);
    }

    private void include(String rest, Path includer, Location at) {
        Matcher quoted = INCLUDED.matcher(rest);
        if (!quoted.lookingAt()) {
            throw at.error("#include needs a file name in quotes or angle brackets");
        }
        String name = quoted.group(quoted.group(1) != null ? 1 : 2).replace('\\', '/');
        Path file = Stream.concat(
                        Stream.of(includer.resolveSibling(name)),
                        includeDirectories.stream().map(directory -> directory.resolve(name)))
                .filter(Files::isRegularFile)
                .findFirst()
                .orElseThrow(() -> at.error("cannot find " + name + " beside this file or on the include path"));
        Path identity = realPath(file, at);
        if (including.contains(identity)) {
            throw at.error("include cycle: "
                    + including.stream()
                            .dropWhile(path -> !path.equals(identity))
                            .map(path -> path.getFileName() + " -> ")
                            .collect(Collectors.joining())
                    + identity.getFileName());
        }
        if (!included.contains(identity)) {
            Limits.checkNesting(including.size(), "includes", at);
            read(file, identity);
        }
    }

    private static Path realPath(Path file, Location at) {
        try {
            return file.toRealPath();
        } catch (IOException e) {
            throw at.error("cannot read " + file + ": " + e);
        }
    }

    private static List<Token> lex(String text) {
        return new IdlLexer(CharStreams.fromString(text))
                .getAllTokens().stream()
                        .filter(token -> token.getType() != IdlLexer.LINE_COMMENT)
                        .map(Token.class::cast)
                        .toList();
    }

    private static String firstWord(String text, Location at) {
        List<Token> words = lex(text);
        if (words.isEmpty()) {
            throw at.error("the directive needs a name");
        }
        return words.get(0).getText();
    }

    private static boolean isActive(Deque<Conditional> conditionals) {
        return conditionals.isEmpty() || conditionals.peek().active();
    }

    /** An open #if. It is decided once none of its later branches can be taken. */
    private record Conditional(Location at, boolean active, boolean decided) {}
}
