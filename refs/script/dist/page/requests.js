(a,t=performance)=>{for(const e of a)e.at+=t.timeOrigin+t.now()-Date.now();t.past=[t.past??[],a].flat().slice(-1e3)}
