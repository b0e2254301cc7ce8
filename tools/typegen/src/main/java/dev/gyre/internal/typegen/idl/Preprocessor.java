package dev.gyre.internal.typegen.idl;

import dev.gyre.internal.typegen.model.Limits;
import dev.gyre.internal.typegen.model.Location;
import dev.gyre.internal.typegen.model.Name;
import dev.gyre.internal.typegen.model.SourceText;
import dev.gyre.internal.typegen.ros.RosSource;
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
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Turns a file and all that it includes into one list of tokens. Each file is included at most once. */
final class Preprocessor {
    private static final Pattern DIRECTIVE = Pattern.compile("#\\s*+(\\w*+)\\s*+(.*)", Pattern.DOTALL);
    private static final Pattern INCLUDED = Pattern.compile("\"([^\"]+)\"|<([^>]+)>");
    private static final Pattern FUNCTION_MACRO = Pattern.compile("\\w++\\(");
    private static final Pattern CONDITION = Pattern.compile("(! )?(?:defined (?:\\( (\\w+) \\)|(\\w+))|(\\d+))");

    private static final Set<String> PRAGMAS_WITHOUT_EFFECT = Set.of(
            "prefix",
            "ID",
            "version",
            "genequality",
            "DCPS_DATA_TYPE",
            "DCPS_DATA_SEQUENCE_TYPE",
            "DCPS_SUPPORT_ZERO_COPY_READ",
            "DCPS_GEN_ZERO_COPY_READ");

    private static final Pattern ROS_INCLUDE = Pattern.compile("(\\w+)/(msg|srv|action)/(\\w+)\\.idl");

    private final IdlFiles files;
    private final boolean recognizesRos;
    private final Map<String, Name> interfaces = new HashMap<>();
    private final List<Token> output = new ArrayList<>();
    private final List<KeyPragma> keyPragmas = new ArrayList<>();
    private final CommentAnnotations comments;
    private final Map<String, List<Token>> macros = new HashMap<>();
    private final Set<Path> included = new HashSet<>();
    private final Set<Path> including = new LinkedHashSet<>();
    private int tokens;

    /**
     * A file with all that it includes.
     *
     * @param tokens of which the last is the end of the file
     * @param interfaces what each of the files that are ROS interfaces defines, by the file's name
     */
    record Result(List<Token> tokens, List<KeyPragma> keyPragmas, Map<String, Name> interfaces) {}

    private Preprocessor(IdlFiles files, boolean recognizesRos) {
        this.files = files;
        this.recognizesRos = recognizesRos;
        this.comments = new CommentAnnotations(output, files.notes);
    }

    static Result run(IdlFiles files, Path file, boolean recognizesRos) {
        Preprocessor preprocessor = new Preprocessor(files, recognizesRos);
        preprocessor.recognize(file, false);
        return preprocessor.finish(preprocessor.read(file, realPath(file, Location.startOf(file))));
    }

    static Result run(IdlFiles files, RosSource source, Name defined) {
        Preprocessor preprocessor = new Preprocessor(files, true);
        preprocessor.interfaces.put(source.text().getSourceName(), defined);
        return preprocessor.finish(source.file()
                .map(file -> preprocessor.read(file, realPath(file, Location.startOf(file))))
                .orElseGet(() -> preprocessor.read(source.text(), null)));
    }

    static Result run(IdlFiles files, CharStream text) {
        Preprocessor preprocessor = new Preprocessor(files, false);
        return preprocessor.finish(preprocessor.read(text, null));
    }

    private Result finish(Token end) {
        output.add(end);
        return new Result(output, keyPragmas, interfaces);
    }

    private void recognize(Path file, boolean isIncludedByRos) {
        if (recognizesRos) {
            files.interfaceOf(file, isIncludedByRos).ifPresent(name -> {
                files.rosFiles.addIncluded(file, name);
                interfaces.put(file.toString(), name);
            });
        }
    }

    private Token read(Path file, Path identity) {
        included.add(identity);
        including.add(identity);
        Token end = read(SourceText.read(file), file);
        including.remove(identity);
        return end;
    }

    private Token read(CharStream text, @Nullable Path file) {
        IdlLexer lexer = new IdlLexer(text);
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
        return token;
    }

    private void emit(Token token, Token use, Set<String> expanding) {
        String text = token.getText();
        if (++tokens > Limits.TOKENS) {
            throw Location.of(use).error("the input has more than " + Limits.TOKENS + " tokens");
        }
        List<Token> replacement = macros.get(text);
        if (token.getType() == IdlLexer.LINE_COMMENT) {
            comments.read(token);
        } else if (replacement != null && expanding.add(text)) {
            Limits.checkNesting(expanding.size(), "macros", Location.of(use));
            replacement.forEach(part -> emit(part, use, expanding));
            expanding.remove(text);
        } else {
            output.add(placed(token, use));
        }
    }

    /** A copy of a token, in the place of another. */
    static Token placed(Token token, Token place) {
        CommonToken placed = new CommonToken(place);
        placed.setType(token.getType());
        placed.setText(token.getText());
        return placed;
    }

    private void obey(Token directive, @Nullable Path file, Deque<Conditional> conditionals) {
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

    private void obeyActive(String name, String rest, @Nullable Path file, Location at) {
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
            case "pragma" -> pragma(rest, at);
            default -> throw at.error("#" + name + " is not supported");
        }
    }

    private void pragma(String rest, Location at) {
        String kind = firstWord(rest, at);
        if (kind.equals("keylist") || kind.equals("DCPS_DATA_KEY")) {
            keyPragmas.add(KeyPragma.parse(lex(rest), at, output.isEmpty() ? null : output.get(output.size() - 1)));
        } else if (PRAGMAS_WITHOUT_EFFECT.contains(kind)) {
            files.notes.add(at, AnnotationNames.ignored("#pragma " + kind));
        } else if (!kind.equals("once")) {
            throw at.error("#pragma " + kind + " is not supported");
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

    private void include(String rest, @Nullable Path includer, Location at) {
        Matcher quoted = INCLUDED.matcher(rest);
        if (!quoted.lookingAt()) {
            throw at.error("#include needs a file name in quotes or angle brackets");
        }
        String name = quoted.group(quoted.group(1) != null ? 1 : 2).replace('\\', '/');
        Optional<Path> found = Stream.concat(
                        Stream.ofNullable(includer).map(path -> path.resolveSibling(name)),
                        files.includeDirectories.stream().map(directory -> directory.resolve(name)))
                .filter(Files::isRegularFile)
                .findFirst();
        Path file = found.or(() -> rosFile(name, at)).orElse(null);
        if (file == null) {
            return;
        }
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
            recognize(file, found.isEmpty() || interfaces.containsKey(at.file()));
            read(file, identity);
        }
    }

    /** The IDL file of a ROS message, or nothing if that has another form, and so is found when its name is used. */
    private Optional<Path> rosFile(String included, Location at) {
        Matcher name = ROS_INCLUDE.matcher(included);
        Optional<RosSource> source = name.matches()
                ? files.rosFiles.find(new Name(List.of(name.group(1), name.group(2)), name.group(3)))
                : Optional.empty();
        if (source.isEmpty()) {
            throw at.error("cannot find " + included + " beside this file or on the include path");
        }
        return source.filter(RosSource::isIdl).flatMap(RosSource::file);
    }

    private static Path realPath(Path file, Location at) {
        try {
            return file.toRealPath();
        } catch (IOException e) {
            throw at.error("cannot read " + file + ": " + e);
        }
    }

    static List<Token> lex(String text) {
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
