package dev.gyre.internal.dynamic;

import dev.gyre.cdr.ServiceType;
import dev.gyre.internal.ros2.types.TypeDescriptions;
import dev.gyre.internal.typegen.Sources;
import dev.gyre.internal.typegen.idl.IdlReader;
import dev.gyre.internal.typegen.model.Aggregate;
import dev.gyre.internal.typegen.model.Model;
import dev.gyre.internal.typegen.model.Name;
import dev.gyre.internal.typegen.model.SourceException;
import dev.gyre.internal.typegen.ros.Library;
import dev.gyre.internal.typegen.ros.RosReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds types by name, first in the user's files and then among the built-in ROS types. A ROS file is read only when it
 * is needed, so a whole ROS installation costs little. A mistake in a file throws {@link SourceException}.
 */
public final class TypeCatalog {
    private static final Pattern ROS_NAME = Pattern.compile("(\\w+)/(?:(msg|srv|action)/)?(\\w+)");
    private static final Pattern PART =
            Pattern.compile("((_SendGoal|_GetResult)?_(Request|Response)|_Goal|_Result|_Feedback(Message)?)$");

    private final List<Path> directories;
    private final List<Path> idlFiles;
    private final List<Path> rosFiles;
    private final Model idl;

    private TypeCatalog(List<Path> paths) {
        List<Path> files = Sources.files(paths);
        directories = paths.stream().filter(Files::isDirectory).toList();
        idlFiles = files.stream().filter(Sources::isIdl).toList();
        rosFiles = files.stream().filter(file -> !Sources.isIdl(file)).toList();
        idl = Sources.read(idlFiles, directories);
    }

    /** The paths are source files, and directories to search for them. With none, it has the built-in types. */
    public static TypeCatalog of(List<Path> paths) {
        return new TypeCatalog(paths);
    }

    /**
     * Takes {@code pkg/msg/Name}, {@code pkg/Name}, a part such as {@code pkg/srv/Name_Request}, a scoped IDL name, or
     * the name that DDS endpoints announce.
     */
    public Optional<KnownType> find(String name) {
        return idl.find(ddsName(name))
                .map(this::ofIdl)
                .or(() -> rosName(TypeDescriptions.rosName(name), "msg").flatMap(this::findRos));
    }

    /** What DDS endpoints call a type, whether it is known or not. */
    public static String ddsName(String name) {
        return rosName(name, "msg").map(Aggregate::rosWireName).orElse(name);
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
        Name file = name.modules().contains("msg")
                ? name
                : new Name(name.modules(), PART.matcher(name.simple()).replaceFirst(""));
        Model model = RosReader.readOne(file, rosFiles, directories, Library.CLASS_PATH);
        return model.find(Aggregate.rosWireName(name))
                .map(message -> ofRos(String.join("/", name.path()), message, model));
    }

    private static KnownType ofRos(String name, Aggregate message, Model model) {
        Optional<KnownType> humble = Optional.of(message)
                .filter(Humble::differsIn)
                .map(_ -> new KnownType(
                        name,
                        DynamicType.of(Schemas.of(message, Humble::membersOf)),
                        "ros2msg",
                        RosDefinition.of(message, model, true),
                        Optional.empty()));
        return new KnownType(name, DynamicType.of(message), "ros2msg", RosDefinition.of(message, model, false), humble);
    }

    private KnownType ofIdl(Aggregate type) {
        Path file = idlFiles.stream()
                .filter(each ->
                        IdlReader.read(each, directories).find(type.wireName()).isPresent())
                .findFirst()
                .orElseThrow();
        return new KnownType(
                type.wireName(),
                DynamicType.of(type),
                "omgidl",
                IdlReader.selfContained(file, directories),
                Optional.empty());
    }

    private static Optional<Name> rosName(String text, String defaultKind) {
        Matcher name = ROS_NAME.matcher(text);
        return name.matches()
                ? Optional.of(new Name(
                        List.of(name.group(1), name.group(2) == null ? defaultKind : name.group(2)), name.group(3)))
                : Optional.empty();
    }
}
