(T3 D=6. CR=0. TAPER=118deg - ZMIN=-5. - drill)
( T9 : 16.0 )
(T1|1/4 BALL ENDMILL|H1|D1|TOOL DIA. - .25)
(dexcut --tool 2=bull:6,corner=1)
(TOOL/MILL,6,1,20,0)
(TC: 3mm_Endmill)
T1 M6
(Change tool: 60 deg V-bit, 3mm)
