package dev.gyre.internal.omg;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Turns a type in XML (DDS-XTypes 1.3, section 7.3.2), and all that it uses, into IDL. */
final class XmlTypes {
    /** The attributes whose annotations have no argument. */
    private static final List<String> FLAGS =
            List.of("key", "optional", "mustUnderstand", "external", "nested", "defaultLiteral", "ignoreLiteralNames");

    private record Declaration(List<String> modules, Xml xml) {
        String scopedName() {
            return Stream.concat(modules.stream(), Stream.of(xml.get("name")))
                    .map(name -> "::" + identifier(name))
                    .collect(joining());
        }
    }

    private final Map<List<String>, Declaration> declarations = new HashMap<>();
    private final Set<Declaration> printed = new HashSet<>();
    private final StringBuilder idl = new StringBuilder();

    private XmlTypes() {}

    /** The {@code root} is {@code <types>}, or {@code <dds>} around it. */
    static String toIdl(Xml root, String scopedName) {
        var types = new XmlTypes();
        (root.tag().equals("types") ? List.of(root) : root.children("types"))
                .forEach(each -> types.index(each, List.of()));
        types.print(types.find(scopedName, List.of()));
        return types.idl.toString();
    }

    private void index(Xml module, List<String> modules) {
        for (Xml child : module.children()) {
            List<String> path = join(modules, List.of(child.get("name")));
            if (child.tag().equals("module")) {
                index(child, path);
            } else {
                declarations.put(path, new Declaration(modules, child));
            }
        }
    }

    /** A name is looked for in the module that uses it, and then in those around that. */
    private Declaration find(String name, List<String> modules) {
        List<String> parts = List.of(name.replaceFirst("^::", "").split("::", -1));
        for (int depth = name.startsWith("::") ? 0 : modules.size(); depth >= 0; depth--) {
            Declaration found = declarations.get(join(modules.subList(0, depth), parts));
            if (found != null) {
                return found;
            }
        }
        throw new IllegalArgumentException("there is no type " + name);
    }

    /** Prints a declaration after those that it uses, and returns its name. */
    private String print(Declaration declaration) {
        if (printed.add(declaration)) {
            String definition = define(declaration.xml, declaration.modules);
            declaration.modules.forEach(
                    module -> idl.append("module ").append(identifier(module)).append(" { "));
            idl.append(definition)
                    .append(';')
                    .append(" };".repeat(declaration.modules.size()))
                    .append('\n');
        }
        return declaration.scopedName();
    }

    private String define(Xml type, List<String> modules) {
        if (type.tag().equals("typedef")) {
            return "typedef " + member(type, modules);
        }
        // XML's default is not that of Gyre's IDL.
        String head = "@" + type.find("extensibility").orElse("appendable") + " " + annotations(type) + type.tag() + " "
                + identifier(type.get("name"));
        return head
                + switch (type.tag()) {
                    case "struct" ->
                        type.find("baseType")
                                        .map(base -> " : " + print(find(base, modules)))
                                        .orElse("")
                                + body(
                                        type.children("member").stream().map(member -> member(member, modules) + ";"),
                                        "\n");
                    case "union" -> union(type, modules);
                    case "enum" -> literals(type.children("enumerator"), "value");
                    case "bitmask" -> literals(type.children(), "position");
                    default -> throw new IllegalArgumentException("<" + type.tag() + "> is not supported");
                };
    }

    private String union(Xml union, List<String> modules) {
        Xml discriminator = union.child("discriminator");
        Optional<Declaration> enumeration = discriminator
                .find("nonBasicTypeName")
                .map(name -> find(name, modules))
                .filter(type -> type.xml.tag().equals("enum"));
        Stream<String> branches = union.children("case").stream()
                .map(branch -> branch.children("caseDiscriminator").stream()
                                .map(label -> label(label.get("value"), enumeration))
                                .collect(joining())
                        + member(branch.child("member"), modules) + ";");
        return " switch (" + annotations(discriminator) + typeOf(discriminator, modules) + ")" + body(branches, "\n");
    }

    private static String label(String value, Optional<Declaration> enumeration) {
        return value.equals("default")
                ? "default: "
                : "case "
                        + enumeration
                                .map(type -> type.scopedName() + "::" + identifier(value))
                                .orElse(value) + ": ";
    }

    /** A flag's position may be called its value. */
    private static String literals(List<Xml> literals, String number) {
        return body(
                literals.stream()
                        .map(literal -> annotations(literal)
                                + annotation(number, literal.find(number).or(() -> literal.find("value")))
                                + identifier(literal.get("name"))),
                ",\n");
    }

    private String member(Xml member, List<String> modules) {
        String dimensions = member.find("arrayDimensions")
                .map(all -> "[" + all.replace(",", "][") + "]")
                .orElse("");
        return annotations(member) + typeOf(member, modules) + " " + identifier(member.get("name")) + dimensions;
    }

    private String typeOf(Xml member, List<String> modules) {
        String name = member.get("type");
        String element = switch (name) {
            case "nonBasic" -> print(find(member.get("nonBasicTypeName"), modules));
            case "string", "wstring" ->
                name
                        + bound(member, "stringMaxLength")
                                .map(bound -> "<" + bound + ">")
                                .orElse("");
            case "byte" -> "octet";
            case "char8" -> "char";
            case "char16" -> "wchar";
            case "float32" -> "float";
            case "float64" -> "double";
            case "float128" -> "long double";
            default -> name;
        };
        if (member.find("mapMaxLength").isPresent()) {
            throw new IllegalArgumentException("maps are not supported");
        }
        return member.find("sequenceMaxLength").isEmpty()
                ? element
                : "sequence<" + element
                        + bound(member, "sequenceMaxLength")
                                .map(bound -> ", " + bound)
                                .orElse("") + ">";
    }

    private static Optional<String> bound(Xml member, String attribute) {
        return member.find(attribute).filter(bound -> !bound.equals("-1") && !bound.equals("0"));
    }

    /** Gyre's compiler takes {@code @mustUnderstand} for {@code @must_understand}, and so on. */
    private static String annotations(Xml xml) {
        return FLAGS.stream().filter(xml::isSet).map(flag -> "@" + flag + " ").collect(joining())
                + annotation("id", xml.find("id"))
                + annotation("hashid", xml.find("hashid").map(name -> '"' + name + '"'))
                + annotation("bit_bound", xml.find("bitBound"))
                + annotation("autoid", xml.find("autoid").map(kind -> kind.toUpperCase(Locale.ROOT)))
                + annotation("try_construct", xml.find("tryConstruct").map(kind -> kind.toUpperCase(Locale.ROOT)));
    }

    private static String annotation(String name, Optional<String> argument) {
        return argument.map(value -> "@" + name + "(" + value + ") ").orElse("");
    }

    private static String body(Stream<String> lines, String separator) {
        return lines.collect(joining(separator, " {\n", "\n}"));
    }

    /** Escaped, since XML has no keywords. */
    private static String identifier(String name) {
        return "_" + name;
    }

    private static List<String> join(List<String> first, List<String> second) {
        List<String> both = new ArrayList<>(first);
        both.addAll(second);
        return both;
    }
}
