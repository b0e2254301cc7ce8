package dev.gyre.internal.typegen;

import dev.gyre.internal.typegen.idl.IdlFiles;
import dev.gyre.internal.typegen.model.Aggregate.Extensibility;
import dev.gyre.internal.typegen.model.Constant;
import dev.gyre.internal.typegen.model.Location;
import dev.gyre.internal.typegen.model.Model;
import dev.gyre.internal.typegen.model.Name;
import dev.gyre.internal.typegen.model.Notes;
import dev.gyre.internal.typegen.model.SourceException;
import dev.gyre.internal.typegen.model.SourceText;
import dev.gyre.internal.typegen.model.Type;
import dev.gyre.internal.typegen.ros.Library;
import dev.gyre.internal.typegen.ros.RosBundle;
import dev.gyre.internal.typegen.ros.RosFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reads {@code .idl}, {@code .msg}, {@code .srv} and {@code .action} files, and directories of them, into a model. */
public final class Sources {

    private final Map<Name, Declaration> declared = new HashMap<>();
    private final List<Type.Declared> types = new ArrayList<>();
    private final List<Constant> constants = new ArrayList<>();

    private Sources() {}

    /** Throws {@link SourceException} at the first mistake. Directories among the paths are searched for includes too. */
    public static Model read(List<Path> paths, List<Path> includeDirectories) {
        return read(paths, includeDirectories, Library.EMPTY);
    }

    /** As above, where the ROS files may use the messages of a library. */
    public static Model read(List<Path> paths, List<Path> includeDirectories, Library library) {
        return read(paths, includeDirectories, library, Extensibility.UNSPECIFIED);
    }

    /** As above, where IDL's structs and unions that have no extensibility get this one. */
    public static Model read(
            List<Path> paths, List<Path> includeDirectories, Library library, Extensibility byDefault) {
        Notes notes = new Notes();
        List<Path> searched = Stream.concat(
                        includeDirectories.stream(), paths.stream().filter(Files::isDirectory))
                .toList();
        RosFiles rosFiles = new RosFiles(searched, library);
        IdlFiles idl = new IdlFiles(searched, rosFiles, notes);
        List<Path> files = SourcePaths.files(paths, (file, mistake) -> {
            throw mistake;
        });
        files.forEach(file -> add(file, rosFiles, idl));
        Sources sources = new Sources();
        files.stream().filter(SourcePaths::isIdl).forEach(file -> sources.merge(idl.read(file, byDefault)));
        idl.ros().readGiven();
        Model ros = idl.ros().model();
        sources.merge(ros);
        return new Model(
                List.copyOf(sources.types),
                List.copyOf(sources.constants),
                ros.operations(),
                ros.definitions(),
                notes.lines());
    }

    /** Reads the first message of a {@link RosBundle}, and those that it uses. */
    public static Model readBundle(String text, String origin) {
        RosFiles rosFiles = new RosFiles(List.of(), Library.EMPTY);
        IdlFiles idl = new IdlFiles(List.of(), rosFiles, new Notes());
        idl.ros().readIfDefined(rosFiles.addBundle(SourceText.of(text, origin)));
        return idl.ros().model();
    }

    /** Reads IDL that a stranger may have written. It may have no directive but pragmas, so it can reach no file. */
    public static Model readIdl(String text, String origin) {
        if (text.replace("#pragma ", "").contains("#")) {
            throw Location.startOf(origin).error("it may have no directive but #pragma");
        }
        return new IdlFiles(List.of(), new RosFiles(List.of(), Library.EMPTY), new Notes())
                .readText(SourceText.of(text, origin));
    }

    static void add(Path file, RosFiles rosFiles, IdlFiles idl) {
        if (SourcePaths.isIdl(file)) {
            idl.add(file);
        } else {
            rosFiles.add(file);
        }
    }

    private void merge(Model model) {
        model.types().stream()
                .filter(type -> isNew(type.name(), Declaration.of(type)))
                .forEach(types::add);
        model.constants().stream()
                .filter(constant -> isNew(constant.name(), Declaration.of(constant)))
                .forEach(constants::add);
    }

    /** Files that include the same file declare the same names at the same places. */
    private boolean isNew(Name name, Declaration declaration) {
        Declaration earlier = declared.putIfAbsent(name, declaration);
        if (earlier != null) {
            declaration.checkRepeats(earlier, name);
        }
        return earlier == null;
    }
}
