package dev.gyre.internal.typegen.ros;

import dev.gyre.internal.typegen.model.Location;
import dev.gyre.internal.typegen.model.SourceText;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A directory with {@code msg}, {@code srv} or {@code action} in it. Its {@code package.xml} names it, if it has one. */
record RosPackage(String name, Path directory) {
    private static final Pattern NAME = Pattern.compile("<name>\\s*(\\w+)\\s*</name>");

    static RosPackage of(Path file, String kind) {
        Path folder = file.toAbsolutePath().normalize().getParent();
        Path directory = folder == null ? null : folder.getParent();
        if (folder == null || directory == null || directory.getFileName() == null || !folder.endsWith(kind)) {
            throw Location.startOf(file)
                    .error("the ROS package is unknown: put the file in PACKAGE/" + kind + "/" + file.getFileName());
        }
        String name = directory.getFileName().toString();
        Path manifest = directory.resolve("package.xml");
        if (Files.isRegularFile(manifest)) {
            Matcher declared = NAME.matcher(SourceText.read(manifest).toString());
            name = declared.find() ? declared.group(1) : name;
        }
        if (!name.matches("[A-Za-z]\\w*")) {
            throw Location.startOf(file).error("'" + name + "' is not a ROS package name: use letters, digits and '_'");
        }
        return new RosPackage(name, directory);
    }
}
