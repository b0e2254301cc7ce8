package dev.gyre.internal.ros2.types;

import dev.gyre.ros2.type_description_interfaces.msg.TypeDescription;
import dev.gyre.ros2.type_description_interfaces.msg.TypeSource;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Stream;

/** Finds the definitions that the Maven plugin puts beside the classes that it generates. */
public final class TypeSources {
    private TypeSources() {}

    /** The source of a type, and then those of its parts. */
    public static List<TypeSource> of(TypeDescription description) {
        return Stream.concat(Stream.of(description.typeDescription), description.referencedTypeDescriptions.stream())
                .map(type -> sourceOf(type.typeName))
                .toList();
    }

    /** ROS calls a type with no file of its own, such as a service's request, implicit. */
    private static TypeSource sourceOf(String typeName) {
        var source = new TypeSource();
        source.typeName = typeName;
        source.encoding = "implicit";
        // The middle of a name is its file's extension, unless that is written in IDL.
        String kind = typeName.substring(typeName.indexOf('/') + 1, typeName.lastIndexOf('/'));
        for (String extension : List.of("idl", kind)) {
            try (InputStream file =
                    TypeSources.class.getResourceAsStream("/META-INF/gyre/ros/" + typeName + "." + extension)) {
                if (file != null) {
                    source.encoding = extension;
                    source.rawFileContents = new String(file.readAllBytes(), StandardCharsets.UTF_8);
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return source;
    }
}
