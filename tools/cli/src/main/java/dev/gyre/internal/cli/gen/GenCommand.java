package dev.gyre.internal.cli.gen;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.gyre.internal.cli.common.CommandFailure;
import dev.gyre.internal.cli.common.Messages;
import dev.gyre.internal.cli.common.TypeOptions;
import dev.gyre.internal.typegen.Sources;
import dev.gyre.internal.typegen.java.JavaGenerator;
import dev.gyre.internal.typegen.model.Aggregate.Extensibility;
import dev.gyre.internal.typegen.model.Model;
import dev.gyre.internal.typegen.model.SourceException;
import dev.gyre.internal.typegen.ros.Library;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Compiles interface files to Java, and lists the files that it made. */
@Command(
        name = "gen",
        description = "Generate Java types from .idl, .msg, .srv and .action files.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  gyre gen --out src/main/java --package com.example Sensors.idl",
            "  gyre gen --out generated -I /opt/ros/jazzy/share my_msgs"
        })
public final class GenCommand implements Runnable {
    @Option(names = "--out", required = true, paramLabel = "DIR", description = "The root of the Java sources.")
    private Path out = Path.of("");

    @Option(names = "--package", paramLabel = "P", description = "What comes before the modules in each package.")
    private String basePackage = "";

    @Option(names = "-I", paramLabel = "DIR", description = "Where to look for included files and ROS packages.")
    private List<Path> includeDirectories = new ArrayList<>();

    @Option(
            names = "--library",
            paramLabel = "JAR",
            description = "Use the ROS messages of this jar, such as gyre-ros2.")
    private List<Path> libraries = new ArrayList<>();

    @Option(
            names = {"-x", "--default-extensibility"},
            paramLabel = "KIND",
            completionCandidates = TypeOptions.Extensibilities.class,
            description = "What IDL types with no annotation are: final, appendable or mutable.")
    private @Nullable String defaultExtensibility;

    @Option(names = "--json", description = "List each file as a JSON object.")
    private boolean json;

    @Parameters(arity = "1..*", paramLabel = "PATH", description = "Files, or directories to search for them.")
    private List<Path> paths = new ArrayList<>();

    private GenCommand() {}

    @Override
    public void run() {
        try {
            Extensibility byDefault = defaultExtensibility == null
                    ? Extensibility.UNSPECIFIED
                    : Extensibility.parse(defaultExtensibility);
            Model model = Sources.read(paths, includeDirectories, Library.of(libraries), byDefault);
            List<Path> files = JavaGenerator.generate(model, basePackage, out);
            model.notes().forEach(Messages::print);
            if (files.isEmpty()) {
                Messages.print("the input declares no types and no constants");
            }
            for (Path file : files) {
                System.out.println(json ? JsonNodeFactory.instance.objectNode().put("file", file.toString()) : file);
            }
        } catch (SourceException e) {
            throw CommandFailure.badInput(String.valueOf(e.getMessage()));
        } catch (IOException e) {
            throw CommandFailure.notDone("cannot write to " + out + ": " + e);
        }
    }
}
