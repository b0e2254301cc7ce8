package dev.gyre.internal.typegen.ros;

import dev.gyre.internal.typegen.model.Aggregate;
import dev.gyre.internal.typegen.model.Constant;
import dev.gyre.internal.typegen.model.Definition;
import dev.gyre.internal.typegen.model.Limits;
import dev.gyre.internal.typegen.model.Location;
import dev.gyre.internal.typegen.model.Member;
import dev.gyre.internal.typegen.model.Model;
import dev.gyre.internal.typegen.model.Name;
import dev.gyre.internal.typegen.model.Operation;
import dev.gyre.internal.typegen.model.Primitive;
import dev.gyre.internal.typegen.model.SourceText;
import dev.gyre.internal.typegen.model.Type;
import dev.gyre.internal.typegen.ros.RosParser.DeclarationContext;
import dev.gyre.internal.typegen.ros.RosParser.SectionContext;
import dev.gyre.internal.typegen.ros.RosParser.TypeContext;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.TerminalNode;

/** Reads ROS files, and the messages that they use. */
public final class RosReader {
    private static final Pattern IDENTIFIER = Pattern.compile("[A-Za-z]\\w*");
    private static final Pattern MESSAGE = Pattern.compile("(?:([A-Za-z]\\w*)/(?:msg/)?)?([A-Z]\\w*)");

    private final Map<Name, Path> given = new LinkedHashMap<>();
    private final RosPackages packages;
    private final Library library;
    private final Map<Name, Aggregate> types = new LinkedHashMap<>();
    private final Map<Name, Definition> definitions = new LinkedHashMap<>();
    private final List<Operation> operations = new ArrayList<>();
    private final Set<Name> reading = new HashSet<>();

    private RosReader(List<Path> includeDirectories, Library library) {
        this.packages = new RosPackages(includeDirectories);
        this.library = library;
    }

    public static Model read(List<Path> files, List<Path> includeDirectories, Library library) {
        RosReader reader = new RosReader(includeDirectories, library);
        files.forEach(reader::note);
        reader.given.forEach((name, file) -> reader.read(name, Location.startOf(file)));
        return reader.model();
    }

    /** Reads only one message, service or action, and what it uses. The model is empty if no file defines it. */
    public static Model readOne(Name name, List<Path> files, List<Path> includeDirectories, Library library) {
        RosReader reader = new RosReader(includeDirectories, library);
        files.forEach(reader::note);
        reader.find(name).ifPresent(text -> reader.read(name, Location.startOf(text.getSourceName())));
        return reader.model();
    }

    private Model model() {
        return new Model(
                List.copyOf(types.values()), List.of(), List.copyOf(operations), List.copyOf(definitions.values()));
    }

    private void note(Path file) {
        String fileName = file.getFileName().toString();
        String stem = fileName.substring(0, fileName.lastIndexOf('.'));
        String kind = fileName.substring(stem.length() + 1).toLowerCase(Locale.ROOT);
        Location at = Location.startOf(file);
        if (!IDENTIFIER.matcher(Limits.checkName(stem, at)).matches()) {
            throw at.error("'" + stem + "' is not a ROS type name: use letters and digits");
        }
        Name name = new Name(List.of(packages.add(file, kind), kind), stem);
        Path other = given.put(name, file);
        if (other != null) {
            throw at.error(name + " is also defined in " + other);
        }
    }

    private void read(Name name, Location at) {
        switch (name.modules().get(1)) {
            case "msg" -> message(name, at);
            case "srv" -> operation(name, at, "_Request", "_Response");
            default -> action(name, at, operation(name, at, "_Goal", "_Result", "_Feedback"));
        }
    }

    private List<Aggregate> operation(Name name, Location at, String... suffixes) {
        CharStream text = require(name, at);
        List<Aggregate> parts = List.copyOf(sections(name, text, suffixes));
        definitions.put(name, new Definition(name, SourceText.original(text), Optional.empty()));
        operations.add(new Operation(name, at, parts));
        return parts;
    }

    /** Adds the messages that carry an action's goal, result and feedback. */
    private void action(Name name, Location at, List<Aggregate> parts) {
        Type time = message(new Name(List.of("builtin_interfaces", "msg"), "Time"), at);
        Type uuid = message(new Name(List.of("unique_identifier_msgs", "msg"), "UUID"), at);
        envelope(name, "_SendGoal_Request", at, "goal_id goal", uuid, parts.get(0));
        envelope(name, "_SendGoal_Response", at, "accepted stamp", Primitive.BOOLEAN, time);
        envelope(name, "_GetResult_Request", at, "goal_id", uuid);
        envelope(name, "_GetResult_Response", at, "status result", Primitive.INT8, parts.get(1));
        envelope(name, "_FeedbackMessage", at, "goal_id feedback", uuid, parts.get(2));
    }

    private void envelope(Name action, String suffix, Location at, String fieldNames, Type... fieldTypes) {
        List<Member> members = new ArrayList<>();
        for (String field : fieldNames.split(" ", -1)) {
            members.add(Member.plain(members.size(), field, at, fieldTypes[members.size()], List.of()));
        }
        Name name = new Name(action.modules(), action.simple() + suffix);
        types.put(name, Aggregate.ros(name, at, members, List.of()));
    }

    private Aggregate message(Name name, Location usedAt) {
        Aggregate known = types.get(name);
        if (known != null) {
            return known;
        }
        if (!reading.add(name)) {
            throw usedAt.error(name + " contains itself: recursive types are not supported");
        }
        Limits.checkNesting(reading.size(), "types", usedAt);
        CharStream text = require(name, usedAt);
        Aggregate message = sections(name, text, "").get(0);
        definitions.put(name, new Definition(name, SourceText.original(text), readyMadeClass(message)));
        reading.remove(name);
        return message;
    }

    /** The library's class will do if it has the same fields, and its parts are the classes that are used here too. */
    private Optional<String> readyMadeClass(Aggregate message) {
        if (given.containsKey(message.name()) || !message.members().stream().allMatch(this::isReadyMade)) {
            return Optional.empty();
        }
        return library.find(message.name())
                .filter(ready -> fieldsOf(parse(ready, message.location())).equals(fieldsOf(message)))
                .flatMap(Definition::readyMadeClass);
    }

    private Aggregate parse(Definition message, Location at) {
        return section(message.name(), RosSyntax.sections(textOf(message)).get(0), at);
    }

    private static List<String> fieldsOf(Aggregate message) {
        return message.members().stream()
                .map(member -> member.type() + " " + member.name())
                .toList();
    }

    private boolean isReadyMade(Member member) {
        Type element = member.type() instanceof Type.Collection collection ? collection.element() : member.type();
        return !(element instanceof Aggregate part)
                || Optional.ofNullable(definitions.get(part.name()))
                        .flatMap(Definition::readyMadeClass)
                        .isPresent();
    }

    private static CharStream textOf(Definition definition) {
        return SourceText.of(definition.text(), Library.fileOf(definition.name()));
    }

    private CharStream require(Name name, Location usedAt) {
        return find(name)
                .orElseThrow(() -> usedAt.error(
                        "cannot find " + Library.fileOf(name) + ": put the directory that holds the package "
                                + name.modules().get(0) + " on the include path"));
    }

    /** Looks in the files given, their packages, the include path, beside their packages, the library, and in Gyre. */
    private Optional<CharStream> find(Name name) {
        String owner = name.modules().get(0);
        String kind = name.modules().get(1);
        String fileName = name.simple() + "." + kind;
        Optional<Path> file = Optional.ofNullable(given.get(name)).or(() -> packages.find(owner, kind, fileName));
        if (file.isPresent()) {
            return file.map(SourceText::read);
        }
        Optional<Definition> ready = library.find(name);
        if (ready.isPresent()) {
            return ready.map(RosReader::textOf);
        }
        try (InputStream builtIn = RosReader.class.getResourceAsStream(owner + "/" + fileName)) {
            return builtIn == null ? Optional.empty() : Optional.of(SourceText.read(builtIn, Library.fileOf(name)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private List<Aggregate> sections(Name name, CharStream text, String... suffixes) {
        List<SectionContext> sections = RosSyntax.sections(text);
        Location start = Location.startOf(text.getSourceName());
        if (sections.size() != suffixes.length) {
            Location at = sections.size() < suffixes.length
                    ? start
                    : Location.of(((RosParser.FileContext) sections.get(0).getParent())
                            .SEPARATOR(suffixes.length - 1)
                            .getSymbol());
            throw at.error("expected " + (suffixes.length - 1) + " of the separator '---' in a ."
                    + name.modules().get(1) + " file but found " + (sections.size() - 1));
        }
        List<Aggregate> parts = new ArrayList<>();
        for (SectionContext section : sections) {
            Aggregate part = section(new Name(name.modules(), name.simple() + suffixes[parts.size()]), section, start);
            types.put(part.name(), part);
            parts.add(part);
        }
        return parts;
    }

    private Aggregate section(Name name, SectionContext section, Location start) {
        List<Member> members = new ArrayList<>();
        Map<String, Constant> constants = new LinkedHashMap<>();
        for (DeclarationContext declaration : section.declaration()) {
            Location at = Location.of(declaration.name);
            Type type = type(declaration.type(), name.modules().get(0));
            String field = Limits.checkName(declaration.name.getText(), at);
            if (!IDENTIFIER.matcher(field).matches()) {
                throw at.error("'" + field + "' is not a name: use a letter, then letters, digits and '_'");
            }
            if (declaration.constant != null && !(type instanceof Primitive || type instanceof Type.Text)) {
                throw at.error("a constant must be a primitive or a string");
            }
            List<Object> values = declaration.value() == null ? List.of() : RosValues.read(tokens(declaration), type);
            if (declaration.constant == null) {
                members.add(Member.plain(members.size(), field, at, type, values));
            } else if (values.isEmpty() && type instanceof Primitive) {
                throw at.error("the constant has no value");
            } else if (constants.put(
                            field,
                            new Constant(new Name(name.path(), field), at, type, values.isEmpty() ? "" : values.get(0)))
                    != null) {
                throw at.error("there is already a constant named '" + field + "'");
            }
        }
        if (members.isEmpty()) {
            members.add(Member.plain(0, "structure_needs_at_least_one_member", start, Primitive.UINT8, List.of()));
        }
        return Aggregate.ros(name, start, members, List.copyOf(constants.values()));
    }

    private static List<Token> tokens(DeclarationContext declaration) {
        return declaration.value().children.stream()
                .map(child -> ((TerminalNode) child).getSymbol())
                .toList();
    }

    private Type type(TypeContext type, String owner) {
        Location at = Location.of(type.name);
        Type element = element(type.name.getText(), owner, at);
        if (type.stringBound != null) {
            if (!(element instanceof Type.Text text)) {
                throw at.error("only strings take '<=N'; a bounded array is written [<=N]");
            }
            element = new Type.Text(text.wide(), RosValues.size(type.stringBound));
        }
        if (type.collection == null) {
            return element;
        }
        int size = type.size == null ? Type.UNBOUNDED : RosValues.size(type.size);
        return type.size == null || type.bounded != null
                ? Type.Collection.sequence(element, size, at)
                : Type.Collection.array(element, List.of(size), at);
    }

    private Type element(String word, String owner, Location at) {
        Matcher message = MESSAGE.matcher(Limits.checkName(word, at));
        if (message.matches()) {
            return message(
                    new Name(List.of(message.group(1) == null ? owner : message.group(1), "msg"), message.group(2)),
                    at);
        }
        return switch (word) {
            case "bool" -> Primitive.BOOLEAN;
            case "byte" -> Primitive.OCTET;
            case "char" -> Primitive.UINT8;
            case "int8", "uint8", "int16", "uint16", "int32", "uint32", "int64", "uint64", "float32", "float64" ->
                Primitive.valueOf(word.toUpperCase(Locale.ROOT));
            case "string", "wstring" -> new Type.Text(word.equals("wstring"), Type.UNBOUNDED);
            case "time", "duration" ->
                throw at.error(
                        "'" + word + "' is from ROS 1: use builtin_interfaces/Time or builtin_interfaces/Duration");
            default -> throw at.error("'" + word + "' is not a ROS type");
        };
    }
}
