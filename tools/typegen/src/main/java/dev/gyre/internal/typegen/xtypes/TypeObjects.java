package dev.gyre.internal.typegen.xtypes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.internal.typegen.model.Aggregate;
import dev.gyre.internal.typegen.model.Md5;
import dev.gyre.internal.typegen.model.Spelling;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** The minimal and complete TypeObjects of a struct or union and of all that it uses, in one dialect. */
public final class TypeObjects {
    /** A peer's limits. They also bound the recursion here. */
    private static final int MAX_TYPES = 1024;

    private static final int MAX_DEPTH = 128;
    private static final int MAX_BYTES = 1 << 20;

    /** The member headers of a TypeInformation: its ids, and the length code which says that a length follows. */
    private static final int MINIMAL_HEADER = 0x4000_1001;

    private static final int COMPLETE_HEADER = 0x4000_1002;

    /** That of a member which only Gyre has. */
    private static final int ANNOTATED_FINAL_HEADER = 0x4000_8036;

    private static final String NO_HASH = "00".repeat(Identifier.HASH_LENGTH);

    /** A type with a TypeObject. */
    private static final class Node {
        final Use use;
        final int index;
        final Map<Boolean, Identifier> identifiers = new HashMap<>();
        final Map<Boolean, byte[]> objects = new HashMap<>();

        /** Tarjan's: the earliest node on the stack that can be reached from this one. */
        int lowLink;

        boolean isOnStack = true;
        boolean usesItself;

        Node(Use use, int index) {
            this.use = use;
            this.index = index;
            this.lowLink = index;
        }

        Identifier identifier(boolean isComplete) {
            return Objects.requireNonNull(identifiers.get(isComplete));
        }

        byte[] object(boolean isComplete) {
            return Objects.requireNonNull(objects.get(isComplete));
        }
    }

    final Doubts doubts = new Doubts();

    private final Dialect dialect;

    /** In the order in which they are met, from the root on. */
    private final Map<List<Object>, Node> nodes = new LinkedHashMap<>();

    private final Deque<Node> stack = new ArrayDeque<>();
    private long bytes;

    /** Throws a {@code RuntimeException} that says why, if no peer could be told the type. */
    public TypeObjects(Aggregate type, Dialect dialect) {
        this.dialect = dialect;
        visit(Use.of(type, Spelling.plain()), 0);
    }

    /** A serialized TypeInformation, which lists the dependencies. */
    public byte[] information() {
        Xcdr out = new Xcdr();
        return out.delimited(() -> identifiers(out, true)).toBytes();
    }

    /** One for Gyre's peers. It only counts the dependencies, and says which types are final by annotation if some are not. */
    byte[] briefInformation() {
        Xcdr out = new Xcdr();
        out.delimited(() -> {
            identifiers(out, false);
            if (doubts.hasUnannotatedAggregate && !doubts.annotatedFinal.isEmpty()) {
                out.int32(ANNOTATED_FINAL_HEADER)
                        .sequence(
                                doubts.annotatedFinal, name -> out.octets(Md5.of(name.getBytes(UTF_8), Integer.BYTES)));
            }
        });
        return out.toBytes();
    }

    /** A serialized TypeIdentifierTypeObjectPairSeq, with the complete objects and then the minimal ones. */
    public byte[] pairs() {
        List<Map.Entry<Identifier, byte[]>> all = new ArrayList<>(distinct(true).entrySet());
        all.addAll(distinct(false).entrySet());
        Xcdr out = new Xcdr();
        out.sequence(all, pair -> {
            pair.getKey().write(out);
            out.align(Integer.BYTES).octets(pair.getValue());
        });
        return out.toBytes();
    }

    private void identifiers(Xcdr out, boolean listsDependencies) {
        out.int32(MINIMAL_HEADER).delimited(() -> withDependencies(out, false, listsDependencies));
        out.int32(COMPLETE_HEADER).delimited(() -> withDependencies(out, true, listsDependencies));
    }

    private void withDependencies(Xcdr out, boolean isComplete, boolean listsThem) {
        List<Map.Entry<Identifier, byte[]>> all =
                List.copyOf(distinct(isComplete).entrySet());
        out.delimited(() -> {
            withSize(out, all.get(0));
            out.int32(all.size() - 1).sequence(all.subList(1, listsThem ? all.size() : 1), each -> withSize(out, each));
        });
    }

    private static void withSize(Xcdr out, Map.Entry<Identifier, byte[]> pair) {
        out.delimited(() -> {
            pair.getKey().write(out);
            out.int32(pair.getValue().length);
        });
    }

    /** Types that differ only in their names have one minimal object. */
    private Map<Identifier, byte[]> distinct(boolean isComplete) {
        Map<Identifier, byte[]> objects = new LinkedHashMap<>();
        nodes.values().forEach(node -> objects.putIfAbsent(node.identifier(isComplete), node.object(isComplete)));
        return objects;
    }

    /** Tarjan's algorithm, which finishes each strongly connected component after those that it uses. */
    private Node visit(Use use, int depth) {
        if (depth > MAX_DEPTH || nodes.size() == MAX_TYPES) {
            throw new Indescribable("it has more than " + MAX_TYPES + " types, or " + MAX_DEPTH + " levels");
        }
        Node node = new Node(use, nodes.size());
        nodes.put(use.key(), node);
        stack.push(node);
        for (Use part : partsOf(use)) {
            Node known = nodes.get(part.key());
            Node used = known == null ? visit(part, depth + 1) : known;
            node.usesItself |= used.equals(node);
            if (used.isOnStack) {
                node.lowLink = Math.min(node.lowLink, used.lowLink);
            }
        }
        if (node.lowLink == node.index) {
            List<Node> component = new ArrayList<>();
            while (node.isOnStack) {
                stack.element().isOnStack = false;
                component.add(stack.pop());
            }
            component.sort(Comparator.comparing(each -> each.use.name()));
            identify(component, false);
            identify(component, true);
        }
        return node;
    }

    /** The types that an object names are those that writing it asks for. */
    private List<Use> partsOf(Use use) {
        List<Use> parts = new ArrayList<>();
        write(use, true, part -> {
            parts.add(part);
            return new Identifier(true, NO_HASH, 0, 0);
        });
        return parts;
    }

    private void identify(List<Node> component, boolean isComplete) {
        Node first = component.get(0);
        if (component.size() == 1 && !first.usesItself) {
            write(first, isComplete);
            first.identifiers.put(
                    isComplete, new Identifier(isComplete, Identifier.hashOf(first.object(isComplete)), 0, 0));
        } else {
            // Section 7.3.4.9.2. The hash covers the objects without a DHEADER before them, as Cyclone DDS has it.
            doubts.meetWhatNoCycloneHas();
            writeAll(component, isComplete, NO_HASH);
            Xcdr sequence = new Xcdr().int32(component.size());
            component.forEach(node -> sequence.align(Integer.BYTES).octets(node.object(isComplete)));
            writeAll(component, isComplete, Identifier.hashOf(sequence.toBytes()));
        }
        bytes += isComplete
                ? component.stream().mapToLong(node -> node.object(true).length).sum()
                : 0;
        if (bytes > MAX_BYTES) {
            throw new Indescribable("its TypeObjects have more than " + MAX_BYTES + " bytes");
        }
    }

    private void writeAll(List<Node> component, boolean isComplete, String hash) {
        for (int i = 0; i < component.size(); i++) {
            component.get(i).identifiers.put(isComplete, new Identifier(isComplete, hash, component.size(), i + 1));
        }
        component.forEach(node -> write(node, isComplete));
    }

    private void write(Node node, boolean isComplete) {
        node.objects.put(
                isComplete,
                write(
                        node.use,
                        isComplete,
                        part -> Objects.requireNonNull(nodes.get(part.key())).identifier(isComplete)));
    }

    private byte[] write(Use use, boolean isComplete, Function<Use, Identifier> known) {
        return new ObjectWriter(dialect, isComplete, known, doubts).write(use);
    }
}
