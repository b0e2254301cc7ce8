package dev.gyre.exhaustion;

import static java.lang.constant.ConstantDescs.MTD_void;

import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeElement;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.NewObjectInstruction;
import java.lang.classfile.instruction.NewPrimitiveArrayInstruction;
import java.lang.classfile.instruction.NewReferenceArrayInstruction;
import java.lang.constant.ClassDesc;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;

/** Loads Gyre again, such that any allocation in some of its classes can be made to fail. */
public final class FailingAllocations extends ClassLoader {
    private static final ClassDesc SELF = ClassDesc.of(FailingAllocations.class.getName());
    private static final Pattern ALLOCATING_METHOD =
            Pattern.compile("add.*|put.*|compute.*|stream|toList|copyOf|collect|iterator|format.*");

    private static volatile BooleanSupplier fails = () -> false;

    private final Pattern affectedClasses;

    FailingAllocations(String affectedClasses) {
        super(FailingAllocations.class.getClassLoader());
        this.affectedClasses = Pattern.compile(affectedClasses);
    }

    public static void failWhen(BooleanSupplier condition) {
        fails = condition;
    }

    public static void beforeAllocation() {
        if (fails.getAsBoolean()) {
            throw new OutOfMemoryError("injected");
        }
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (!name.startsWith("dev.gyre.") || name.equals(FailingAllocations.class.getName())) {
            return super.loadClass(name, resolve);
        }
        Class<?> loaded = findLoadedClass(name);
        if (loaded != null) {
            return loaded;
        }
        try (InputStream in = getResourceAsStream(name.replace('.', '/') + ".class")) {
            if (in == null) {
                throw new ClassNotFoundException(name);
            }
            byte[] bytes = affectedClasses.matcher(name).matches() ? instrument(in.readAllBytes()) : in.readAllBytes();
            return defineClass(name, bytes, 0, bytes.length);
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }

    private byte[] instrument(byte[] bytes) {
        var files = ClassFile.of(ClassFile.ClassHierarchyResolverOption.of(
                ClassHierarchyResolver.defaultResolver().orElse(ClassHierarchyResolver.ofResourceParsing(this))));
        return files.transformClass(
                files.parse(bytes),
                ClassTransform.transformingMethodBodies(
                        method -> !method.methodName().equalsString("<clinit>"), (code, element) -> {
                            if (allocates(element)) {
                                code.invokestatic(SELF, "beforeAllocation", MTD_void);
                            }
                            code.with(element);
                        }));
    }

    private static boolean allocates(CodeElement element) {
        return switch (element) {
            case NewObjectInstruction _, NewPrimitiveArrayInstruction _, NewReferenceArrayInstruction _ -> true;
            case InvokeDynamicInstruction call ->
                call.typeSymbol().parameterCount() > 0 && !call.name().equalsString("typeSwitch");
            case InvokeInstruction call ->
                call.owner().asInternalName().startsWith("java/")
                        && !call.owner().asInternalName().contains("atomic")
                        && ALLOCATING_METHOD.matcher(call.name().stringValue()).matches();
            default -> false;
        };
    }
}
