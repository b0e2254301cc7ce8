// ROS 2 .msg, .srv and .action files: one field or constant on each line, in sections that dashes separate.
grammar Ros;

file : section (SEPARATOR NEWLINE section)* EOF ;

section : (declaration? NEWLINE)* ;

declaration : type name=WORD (constant='=' value? | value)? ;

type : name=WORD ('<=' stringBound=WORD)? (collection='[' (bounded='<='? size=WORD)? ']')? ;

// What a value's tokens mean depends on its type: an unquoted string may hold any of them.
value : ~('=' | NEWLINE) ~NEWLINE* ;

SEPARATOR : '---' ;
OPEN : '[' ;
CLOSE : ']' ;
COMMA : ',' ;
WORD : [A-Za-z0-9_./+-]+ ;
QUOTED : '"' ('\\' ~'\n' | ~["\\\n])* '"' | '\'' ('\\' ~'\n' | ~['\\\n])* '\'' ;
NEWLINE : '\n' ;
COMMENT : '#' ~'\n'* -> skip ;
SPACE : [ \t\f\u00a0]+ -> skip ;
OTHER : . ;
