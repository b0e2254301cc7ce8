package dev.gyre.internal.typegen.ros;

import dev.gyre.internal.typegen.model.Aggregate;
import dev.gyre.internal.typegen.model.Constant;
import dev.gyre.internal.typegen.model.Definition;
import dev.gyre.internal.typegen.model.Limits;
import dev.gyre.internal.typegen.model.Location;
import dev.gyre.internal.typegen.model.Member;
import dev.gyre.internal.typegen.model.Model;
import dev.gyre.internal.typegen.model.Name;
import dev.gyre.internal.typegen.model.Notes;
import dev.gyre.internal.typegen.model.Operation;
import dev.gyre.internal.typegen.model.Primitive;
import dev.gyre.internal.typegen.model.SourceText;
import dev.gyre.internal.typegen.model.Type;
import dev.gyre.internal.typegen.ros.RosParser.DeclarationContext;
import dev.gyre.internal.typegen.ros.RosParser.SectionContext;
import dev.gyre.internal.typegen.ros.RosParser.TypeContext;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.TerminalNode;

/** Reads ROS's messages, services and actions, and the messages that they use. Each is read once. */
public final class RosReader {
    public static final List<String> KINDS = List.of("msg", "srv", "action");

    static final Pattern IDENTIFIER = Pattern.compile("[A-Za-z]\\w*");
    private static final Pattern MESSAGE = Pattern.compile("(?:([A-Za-z]\\w*)/(?:msg/)?)?([A-Z]\\w*)");

    private final RosFiles files;
    private final Idl idl;
    private final Notes notes;
    private final Map<Name, Aggregate> types = new LinkedHashMap<>();
    private final Map<Name, Definition> definitions = new LinkedHashMap<>();
    private final List<Operation> operations = new ArrayList<>();
    private final Set<Name> reading = new HashSet<>();

    /** Reads the IDL that defines one message, service or action. */
    public interface Idl {
        Model read(RosSource source, Name defined);
    }

    public RosReader(RosFiles files, Idl idl, Notes notes) {
        this.files = files;
        this.idl = idl;
        this.notes = notes;
    }

    /** The messages that the file of a message, a service or an action spells out. */
    public static List<Name> partsOf(Name name) {
        List<String> suffixes = switch (name.modules().get(1)) {
            case "msg" -> List.of("");
            case "srv" -> List.of("_Request", "_Response");
            default -> List.of("_Goal", "_Result", "_Feedback");
        };
        return suffixes.stream().map(suffix -> suffixed(name, suffix)).toList();
    }

    private static Name suffixed(Name name, String suffix) {
        return new Name(name.modules(), name.simple() + suffix);
    }

    /** Reads all the files that were added. */
    public void readGiven() {
        files.given().forEach((name, file) -> read(name, Location.startOf(file)));
    }

    /** Reads a message, a service or an action, and returns false if no file defines it. */
    public boolean readIfDefined(Name name) {
        if (!definitions.containsKey(name)) {
            files.find(name)
                    .ifPresent(
                            source -> read(name, Location.startOf(source.text().getSourceName())));
        }
        return definitions.containsKey(name);
    }

    /** One of the {@link #partsOf} a message, a service or an action. */
    public Aggregate part(Name whole, Name part, Location usedAt) {
        read(whole, usedAt);
        return Objects.requireNonNull(types.get(part));
    }

    /** All that has been read. */
    public Model model() {
        return new Model(
                List.copyOf(types.values()),
                List.of(),
                List.copyOf(operations),
                List.copyOf(definitions.values()),
                List.of());
    }

    private void read(Name name, Location usedAt) {
        if (definitions.containsKey(name)) {
            return;
        }
        if (!reading.add(name)) {
            throw usedAt.error(name + " contains itself, which ROS does not allow");
        }
        try {
            Limits.checkNesting(reading.size(), "types", usedAt);
            RosSource source = require(name, usedAt);
            List<Aggregate> parts = parse(name, source);
            parts.forEach(part -> types.put(part.name(), part));
            Optional<String> readyMadeClass = Optional.empty();
            Location start = Location.startOf(source.text().getSourceName());
            switch (name.modules().get(1)) {
                case "msg" -> readyMadeClass = readyMadeClass(parts.get(0));
                case "srv" ->
                    operations.add(
                            new Operation(name, start, parts, List.of(event(name, start, parts.get(0), parts.get(1)))));
                default -> operations.add(action(name, start, parts));
            }
            definitions.put(
                    name, new Definition(name, SourceText.original(source.text()), source.isIdl(), readyMadeClass));
        } finally {
            reading.remove(name);
        }
    }

    /** Adds the messages that carry an action's goal, result and feedback. */
    private Operation action(Name name, Location at, List<Aggregate> parts) {
        Type time = message("builtin_interfaces", "Time", at);
        Type uuid = message("unique_identifier_msgs", "UUID", at);
        Aggregate goal = envelope(name, "_SendGoal_Request", at, "goal_id goal", uuid, parts.get(0));
        Aggregate acceptance = envelope(name, "_SendGoal_Response", at, "accepted stamp", Primitive.BOOLEAN, time);
        Aggregate query = envelope(name, "_GetResult_Request", at, "goal_id", uuid);
        Aggregate result = envelope(name, "_GetResult_Response", at, "status result", Primitive.INT8, parts.get(1));
        envelope(name, "_FeedbackMessage", at, "goal_id feedback", uuid, parts.get(2));
        return new Operation(
                name,
                at,
                parts,
                List.of(
                        event(suffixed(name, "_SendGoal"), at, goal, acceptance),
                        event(suffixed(name, "_GetResult"), at, query, result)));
    }

    /** Adds what a node publishes for each call, once introspection of the service is turned on. */
    private Aggregate event(Name service, Location at, Aggregate request, Aggregate response) {
        return envelope(
                service,
                "_Event",
                at,
                "info request response",
                message("service_msgs", "ServiceEventInfo", at),
                Type.Collection.sequence(request, 1, at),
                Type.Collection.sequence(response, 1, at));
    }

    private Aggregate envelope(Name whole, String suffix, Location at, String fieldNames, Type... fieldTypes) {
        List<Member> members = new ArrayList<>();
        for (String field : fieldNames.split(" ", -1)) {
            members.add(Member.plain(members.size(), field, at, fieldTypes[members.size()], List.of()));
        }
        Aggregate envelope = Aggregate.ros(suffixed(whole, suffix), at, members, List.of());
        types.put(envelope.name(), envelope);
        return envelope;
    }

    private Aggregate message(String owner, String simple, Location usedAt) {
        Name name = new Name(List.of(owner, "msg"), simple);
        return part(name, name, usedAt);
    }

    /** ROS gives a message that has no fields one of its own. */
    static Aggregate message(Name name, Location at, List<Member> members, List<Constant> constants) {
        List<Member> fields = members.isEmpty()
                ? List.of(Member.plain(0, "structure_needs_at_least_one_member", at, Primitive.UINT8, List.of()))
                : members;
        return Aggregate.ros(name, at, fields, constants);
    }

    /** The library's class will do if it has the same fields, and its parts are the classes that are used here too. */
    private Optional<String> readyMadeClass(Aggregate message) {
        if (files.isGiven(message.name()) || !message.members().stream().allMatch(this::isReadyMade)) {
            return Optional.empty();
        }
        return files.inLibrary(message.name())
                .filter(ready -> fieldsOf(
                                parse(ready.name(), RosSource.of(ready)).get(0))
                        .equals(fieldsOf(message)))
                .flatMap(Definition::readyMadeClass);
    }

    private static List<String> fieldsOf(Aggregate message) {
        return message.members().stream()
                .map(member -> member.traits() + " " + member.type() + " " + member.name())
                .toList();
    }

    private boolean isReadyMade(Member member) {
        Type element = member.type() instanceof Type.Collection collection ? collection.element() : member.type();
        return !(element instanceof Aggregate part)
                || Optional.ofNullable(definitions.get(part.name()))
                        .flatMap(Definition::readyMadeClass)
                        .isPresent();
    }

    private RosSource require(Name name, Location usedAt) {
        return files.find(name)
                .orElseThrow(() -> usedAt.error(
                        "cannot find " + Library.fileOf(name, false) + ": put the directory that holds the package "
                                + name.modules().get(0) + " on the include path"));
    }

    private List<Aggregate> parse(Name name, RosSource source) {
        List<Name> names = partsOf(name);
        Location start = Location.startOf(source.text().getSourceName());
        if (source.isIdl()) {
            Model model = idl.read(source, name);
            return names.stream()
                    .map(part -> IdlMessage.of(part, model, start, notes))
                    .toList();
        }
        List<SectionContext> sections = RosSyntax.sections(source.text());
        if (sections.size() != names.size()) {
            Location at = sections.size() < names.size()
                    ? start
                    : Location.of(((RosParser.FileContext) sections.get(0).getParent())
                            .SEPARATOR(names.size() - 1)
                            .getSymbol());
            throw at.error("expected " + (names.size() - 1) + " of the separator '---' in a ."
                    + name.modules().get(1) + " file but found " + (sections.size() - 1));
        }
        return IntStream.range(0, names.size())
                .mapToObj(i -> section(names.get(i), sections.get(i), start))
                .toList();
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
        return message(name, start, members, List.copyOf(constants.values()));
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
            return message(message.group(1) == null ? owner : message.group(1), message.group(2), at);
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
