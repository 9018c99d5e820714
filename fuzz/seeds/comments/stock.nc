(STOCK/BLOCK,9,9,9,1,1,9)
(stockMin:0mm, 0mm, -6mm)
(stockMax:9mm, 9mm, 0mm)
(WORKPIECE,BOX,XMIN=0,XMAX=9,YMIN=0,YMAX=9,ZMIN=-9,ZMAX=0)
