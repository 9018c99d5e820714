#1=2 #<a>=[SIN[30]*#1**2]
o1 sub
G1 X#1 Z-#2 F9
o1 endsub
G0 X0 Y0 Z1
o2 while [#1 LT 5]
o1 call [#1] [ATAN[1]/[2]]
#1=[#1+1]
o3 if [#1 EQ 4]
o2 break
o3 else
o3 endif
o2 endwhile
IF [#1 GT 9] GOTO 7
WHILE [#1 LT 6] DO1
#1=#1+1
END1
N7 M98 P5 L2
G65 P5 A1
M30
O5
G91 Y#5001
M99
