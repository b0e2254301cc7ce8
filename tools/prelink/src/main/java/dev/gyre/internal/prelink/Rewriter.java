package dev.gyre.internal.prelink;

import static java.lang.classfile.ClassFile.ACC_PUBLIC;
import static java.lang.classfile.ClassFile.ACC_STATIC;
import static java.lang.classfile.ClassFile.ACC_SYNTHETIC;

import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.CodeModel;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.constant.ClassDesc;
import java.lang.reflect.AccessFlag;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Replaces each {@code invokedynamic} that has a {@link Linkage} with a call of that, or with a {@link LambdaClass}. */
final class Rewriter {
    /** The stack is the same around a call site, so javac's frames still hold. New ones would need the class path. */
    private static final ClassFile KEEPING_FRAMES = ClassFile.of(ClassFile.StackMapsOption.DROP_STACK_MAPS);

    private static final String LINKAGE = "linked$";

    private final List<Linkage> linkages = new ArrayList<>();
    private final Map<String, LambdaClass> lambdaClasses;
    private final ClassModel owner;
    private final boolean isInterface;

    private Rewriter(ClassModel owner, Map<String, LambdaClass> lambdaClasses) {
        this.owner = owner;
        this.lambdaClasses = lambdaClasses;
        this.isInterface = owner.flags().has(AccessFlag.INTERFACE);
    }

    /** Takes whole packages. Returns their classes and the new ones, by internal name. */
    static Map<String, byte[]> rewrite(List<byte[]> classes) {
        Map<String, byte[]> rewritten = new TreeMap<>();
        Map<String, LambdaClass> lambdaClasses = new HashMap<>();
        for (byte[] bytes : classes) {
            ClassModel model = KEEPING_FRAMES.parse(bytes);
            rewritten.put(model.thisClass().asInternalName(), new Rewriter(model, lambdaClasses).rewrite());
        }
        lambdaClasses.forEach((name, type) -> rewritten.put(name, type.generate()));
        return rewritten;
    }

    private byte[] rewrite() {
        ClassTransform bodies = ClassTransform.transformingMethods((method, part) -> {
            if (part instanceof CodeModel body) {
                method.withCode(code -> copy(body, code));
            } else {
                method.with(part);
            }
        });
        ClassModel replaced = KEEPING_FRAMES.parse(KEEPING_FRAMES.transformClass(owner, bodies));
        int flags = ACC_STATIC | ACC_SYNTHETIC | (isInterface ? ACC_PUBLIC : 0);
        return ClassFile.of().transformClass(replaced, ClassTransform.endHandler(type -> {
            for (int i = 0; i < linkages.size(); i++) {
                type.withMethodBody(LINKAGE + i, linkages.get(i).type(), flags, linkages.get(i)::write);
            }
        }));
    }

    private void copy(CodeModel body, CodeBuilder code) {
        for (CodeElement step : body) {
            if (step instanceof InvokeDynamicInstruction site) {
                Linkage.of(site).ifPresentOrElse(linkage -> link(linkage, code), () -> code.with(site));
            } else {
                code.with(step);
            }
        }
        body.findAttribute(Attributes.stackMapTable()).ifPresent(code::with);
    }

    private void link(Linkage linkage, CodeBuilder site) {
        String method = LINKAGE + linkages.size();
        linkages.add(linkage);
        ClassDesc self = owner.thisClass().asSymbol();
        Consumer<CodeBuilder> call = code -> code.invokestatic(self, method, linkage.type(), isInterface);
        if (linkage instanceof Lambda lambda) {
            // As in dev/gyre/Lambdas$java_lang_Runnable.
            String face = lambda.interfaceType().descriptorString();
            String name = self.packageName().replace('.', '/') + "/Lambdas$"
                    + face.substring(1, face.length() - 1).replace('/', '_');
            lambdaClasses
                    .computeIfAbsent(name, _ -> new LambdaClass(ClassDesc.ofInternalName(name)))
                    .add(lambda, call, site);
        } else {
            call.accept(site);
        }
    }
}
