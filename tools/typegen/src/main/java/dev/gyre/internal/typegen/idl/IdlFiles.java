package dev.gyre.internal.typegen.idl;

import dev.gyre.internal.typegen.model.Aggregate.Extensibility;
import dev.gyre.internal.typegen.model.Location;
import dev.gyre.internal.typegen.model.Model;
import dev.gyre.internal.typegen.model.Name;
import dev.gyre.internal.typegen.model.Notes;
import dev.gyre.internal.typegen.ros.RosFiles;
import dev.gyre.internal.typegen.ros.RosReader;
import dev.gyre.internal.typegen.ros.RosSource;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.antlr.v4.runtime.CharStream;

/** Reads the IDL files of one run. They may use ROS's messages, and those may be written in IDL. */
public final class IdlFiles {
    final List<Path> includeDirectories;
    final RosFiles rosFiles;
    final Notes notes;

    private final RosReader ros;
    private final Map<Path, Optional<Name>> forms = new HashMap<>();

    public IdlFiles(List<Path> includeDirectories, RosFiles rosFiles, Notes notes) {
        this.includeDirectories = includeDirectories;
        this.rosFiles = rosFiles;
        this.notes = notes;
        this.ros = new RosReader(rosFiles, this::readInterface, notes);
    }

    /** The reader that holds every ROS type that the files define or use. */
    public RosReader ros() {
        return ros;
    }

    /** Makes a file known to {@link #ros} if it is a ROS interface. Call it for all files before any is read. */
    public void add(Path file) {
        Optional<Name> name = interfaceOf(file, false);
        if (name.isPresent()) {
            rosFiles.add(file, name.get());
        } else if (formOf(file).isPresent()) {
            notes.add(
                    Location.startOf(file),
                    RosFiles.isDerived(file)
                            ? "IDL that ROS generated keeps its scoped names: to talk to ROS, give the file that it came from"
                            : "these types keep their scoped names: to talk to ROS, put the file under its package's package.xml");
        }
    }

    /** What a file and its includes declare, except for ROS types. */
    public Model read(Path file, Extensibility byDefault) {
        return new IdlReader(this, Preprocessor.run(this, file, true), byDefault, Optional.empty()).model();
    }

    /** Reads a file as a compiler that knows nothing of ROS would, so that all its structs have scoped names. */
    public Whole readWhole(Path file, Extensibility byDefault) {
        IdlReader reader = new IdlReader(this, Preprocessor.run(this, file, false), byDefault, Optional.empty());
        return new Whole(reader.model(), reader::text);
    }

    /** As {@link #readWhole}, for a text that is in no file. */
    public Model readText(CharStream text) {
        return new IdlReader(this, Preprocessor.run(this, text), Extensibility.UNSPECIFIED, Optional.empty()).model();
    }

    /**
     * A file with all that it includes.
     *
     * @param text one that needs no other: its directives are obeyed, and its comments are left out
     */
    public record Whole(Model model, Supplier<String> text) {}

    /** Whether a file, which may be malformed, seems to declare a struct or union of this unscoped name. */
    public static boolean mentions(Path file, String simpleName) {
        List<String> words = Syntax.words(file);
        return Stream.of("struct", "union")
                .anyMatch(keyword -> Collections.indexOfSubList(words, List.of(keyword, simpleName)) >= 0);
    }

    private Model readInterface(RosSource source, Name defined) {
        return new IdlReader(
                        this, Preprocessor.run(this, source, defined), Extensibility.UNSPECIFIED, Optional.of(defined))
                .model();
    }

    /** The message, service or action that a file defines. What a ROS file includes needs no package to be one. */
    Optional<Name> interfaceOf(Path file, boolean isIncludedByRos) {
        return formOf(file)
                .filter(name -> isIncludedByRos || (!RosFiles.isDerived(file) && rosFiles.isInItsPackage(file, name)));
    }

    private Optional<Name> formOf(Path file) {
        return forms.computeIfAbsent(file, RosForm::nameOf);
    }
}
