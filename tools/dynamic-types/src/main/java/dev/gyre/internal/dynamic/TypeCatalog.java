package dev.gyre.internal.dynamic;

import dev.gyre.cdr.ServiceType;
import dev.gyre.cdr.dynamic.DynamicType;
import dev.gyre.cdr.spi.Schema;
import dev.gyre.internal.cdr.WireType;
import dev.gyre.internal.ros2.types.TypeDescriptions;
import dev.gyre.internal.typegen.SourceIndex;
import dev.gyre.internal.typegen.model.Aggregate;
import dev.gyre.internal.typegen.model.Aggregate.Extensibility;
import dev.gyre.internal.typegen.model.Model;
import dev.gyre.internal.typegen.model.Name;
import dev.gyre.internal.typegen.model.SourceException;
import dev.gyre.internal.typegen.ros.Library;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds types by name, first in the user's files and then among the built-in ROS types. A ROS file is read only when it
 * is needed, so a whole ROS installation costs little. A mistake in a file throws {@link SourceException} when a
 * type that needs the file is asked for.
 */
public final class TypeCatalog {
    private static final Pattern ROS_NAME = Pattern.compile("(\\w+)/(?:(msg|srv|action)/)?(\\w+)");
    private static final Pattern PART =
            Pattern.compile("((_SendGoal|_GetResult)?_(Request|Response|Event)|_Goal|_Result|_Feedback(Message)?)$");

    private final SourceIndex sources;

    private final Extensibility byDefault;

    private TypeCatalog(List<Path> paths, Extensibility byDefault) {
        this.sources = new SourceIndex(paths, Library.CLASS_PATH, byDefault);
        this.byDefault = byDefault;
    }

    /** The paths are source files, and directories to search for them. With none, it has the built-in types. */
    public static TypeCatalog of(List<Path> paths) {
        return of(paths, Extensibility.UNSPECIFIED);
    }

    /** As above, where IDL's structs and unions that have no extensibility get this one. */
    public static TypeCatalog of(List<Path> paths, Extensibility byDefault) {
        return new TypeCatalog(paths, byDefault);
    }

    /**
     * Takes {@code pkg/msg/Name}, {@code pkg/Name}, a part such as {@code pkg/srv/Name_Request}, a scoped IDL name, or
     * the name that DDS endpoints announce.
     */
    public synchronized Optional<KnownType> find(String name) {
        Optional<Name> ros = rosName(TypeDescriptions.rosName(name), "msg");
        Optional<KnownType> found = findIdl(ddsName(name)).or(() -> ros.flatMap(this::findRos));
        if (found.isEmpty()) {
            String simpleName = ros.map(each -> fileOf(each).simple()).orElse(name.replaceFirst(".*::", ""));
            sources.mistakeFor(simpleName).ifPresent(mistake -> {
                throw mistake;
            });
        }
        return found;
    }

    /** Why each of the files that were passed over could not be read. One of them may hold a type that is not found. */
    public synchronized List<String> mistakes() {
        return sources.mistakes().stream()
                .map(mistake -> String.valueOf(mistake.getMessage()))
                .toList();
    }

    /** What DDS endpoints call a type, whether it is known or not. */
    public static String ddsName(String name) {
        return rosName(name, "msg").map(Aggregate::rosWireName).orElse(name);
    }

    /** What DDS endpoints call a service's request, whether it is known or not. */
    public static String requestName(String service) {
        return rosName(service + "_Request", "srv").map(Aggregate::rosWireName).orElse(service);
    }

    /** Takes {@code pkg/srv/Name}, {@code pkg/Name}, or an action's service such as {@code pkg/action/Name_SendGoal}. */
    public Optional<ServiceType<Map<String, Object>, Map<String, Object>>> findService(String name) {
        return rosName(name, "srv")
                .map(service -> String.join("/", service.path()))
                .flatMap(service -> find(service + "_Request")
                        .flatMap(request -> find(service + "_Response")
                                .map(response -> ServiceType.of(request.type(), response.type()))));
    }

    private Optional<KnownType> findRos(Name name) {
        return sources.readRos(fileOf(name))
                .flatMap(model -> model.find(Aggregate.rosWireName(name))
                        .map(message -> ofRos(String.join("/", name.path()), message, model)));
    }

    /** The message, service or action that a message is part of. */
    private static Name fileOf(Name name) {
        return name.modules().contains("msg")
                ? name
                : new Name(name.modules(), PART.matcher(name.simple()).replaceFirst(""));
    }

    static KnownType ofRos(String name, Aggregate message, Model model) {
        Optional<KnownType> humble = Optional.of(message)
                .filter(Humble::differsIn)
                .map(_ -> new KnownType(
                        name,
                        TreeType.of(Schemas.of(message, Humble::membersOf)),
                        KnownType.ROS_ENCODING,
                        RosDefinition.of(message, model, true),
                        Optional.empty()));
        return new KnownType(
                name, TreeType.of(message), KnownType.ROS_ENCODING, RosDefinition.of(message, model, false), humble);
    }

    /** A workspace often has copies of a file, which matters only if they differ. */
    private Optional<KnownType> findIdl(String name) {
        List<SourceIndex.IdlType> all = sources.findIdl(name);
        if (all.isEmpty()) {
            return Optional.empty();
        }
        SourceIndex.IdlType first = all.getFirst();
        Schema schema = Schemas.of(first.type());
        for (SourceIndex.IdlType other : all.subList(1, all.size())) {
            if (!Schemas.of(other.type()).equals(schema)) {
                throw other.type()
                        .location()
                        .error("'%s' differs between %s and %s".formatted(first.type(), first.file(), other.file()));
            }
        }
        var type = TreeType.of(first.type());
        // The file's own text does not say what the default was.
        boolean isPrinted =
                byDefault != Extensibility.UNSPECIFIED && WireType.of(type).descriptor() != null;
        String text = isPrinted ? DynamicType.of(type).toIdl() : first.text().get();
        return Optional.of(
                new KnownType(first.type().wireName(), type, KnownType.IDL_ENCODING, text, Optional.empty()));
    }

    private static Optional<Name> rosName(String text, String defaultKind) {
        Matcher name = ROS_NAME.matcher(text);
        return name.matches()
                ? Optional.of(new Name(
                        List.of(name.group(1), name.group(2) == null ? defaultKind : name.group(2)), name.group(3)))
                : Optional.empty();
    }
}
